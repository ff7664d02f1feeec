label: MIML Reuters
kind: stand-in
summary: 2,000 news stories as bags of passages, with 7 topics
credit: Zhang and Zhou, LAMDA group, from Reuters-21578
terms: assume academic use only
loader: privml_cli.datasets.sets.lamda:load_reuters
features: ""
requires: [miml-text-data.mat]
downloads:
  - path: miml-text-data.mat
    url: https://raw.githubusercontent.com/sandgh/mtp_stage1/11a94301b076edccf9715715eee0108e7800b8e6/emnlp_2016/M3MIML/miml-text-data.mat
    sha256: "180d3043ba610dcb950e5e982512fac8f07f72b8196e509922cf753b18b4f339"
    bytes: 146006
