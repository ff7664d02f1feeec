label: COIL-20
kind: stand-in
summary: 1,440 views of 20 objects, 32 x 32 pixels
credit: Nene, Nayar and Murase, Columbia University; the copy is scikit-feature's
terms: the copy's repository is under GPL-2
loader: privml_cli.datasets.sets.image_databases:load_coil20
features: pixels
requires: [COIL20.mat]
downloads:
  - path: COIL20.mat
    url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/COIL20.mat
    sha256: "4595ebdda07f47b0eb014fcfaddc22b452f9aed9c1d9261a0d5bc336c1ee1344"
    bytes: 3024549
