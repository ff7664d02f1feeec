label: NSID
kind: paper
summary: 2,000 natural scenes with nine ranked labels
credit: photos from LAMDA; ranked by ten raters for Geng et al.
terms: for research; the ratings' host is under the MIT licence
loader: privml_cli.datasets.sets.nsid:load
requires: [pic_scene.mat, config.json]
media: "*.jpg"
finish: privml_cli.datasets.sets.nsid:finish
finish_bytes: 25564939
downloads:
  - path: config.json
    url: https://raw.githubusercontent.com/MrGranddy/GaussianMLR/94145bbaf981765c4be4ca07d189fe07acc8689b/landscape_dataset/config.json
    sha256: "979bb85b1e04d51c7de23972ea0435a052f5ba204cb3d26e3a8f6461044978c9"
    bytes: 10914
  - path: pic_scene.mat
    url: https://raw.githubusercontent.com/MrGranddy/GaussianMLR/94145bbaf981765c4be4ca07d189fe07acc8689b/landscape_dataset/pic_scene.mat
    sha256: "75fd57077b4b8a7684da4e5ae18510dc11ea2dbffbf289f6bedf44c7db7deb10"
    bytes: 42015
