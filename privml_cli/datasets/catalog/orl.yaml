label: ORL
kind: stand-in
summary: 400 photos of 40 faces, 32 x 32 pixels
credit: AT&T Laboratories Cambridge; the copy is scikit-feature's
terms: the copy's repository is under GPL-2
loader: privml_cli.datasets.sets.image_databases:load_orl
features: pixels
requires: [ORL.mat]
downloads:
  - path: ORL.mat
    url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/ORL.mat
    sha256: "e257ec36002e48688ed7f3b9fda13f479f2fd98864fa0672d1353eda1912b189"
    bytes: 376584
