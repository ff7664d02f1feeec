label: MIML scene
kind: stand-in
summary: 2,000 photos as bags of 9 regions, with 5 labels
credit: Zhou and Zhang, LAMDA group
terms: assume academic use only
loader: privml_cli.datasets.sets.lamda:load_scene
features: ""
requires: [10CV.mat, miml-image-data.mat]
downloads:
  - path: 10CV.mat
    url: https://raw.githubusercontent.com/sandgh/mtp_stage1/11a94301b076edccf9715715eee0108e7800b8e6/emnlp_2016/M3MIML/10CV.mat
    sha256: "427501733b4867f61e2d484386ff4e0ccec35e8cb79d539b1fc81cf59a2ef1dd"
    bytes: 3425
  - path: miml-image-data.mat
    url: https://raw.githubusercontent.com/sandgh/mtp_stage1/11a94301b076edccf9715715eee0108e7800b8e6/emnlp_2016/M3MIML/miml-image-data.mat
    sha256: "6967efea30ebad3a33a1d91bf1d0f9cdca9a4b7fc619c360d16d38515c6dda91"
    bytes: 631869
