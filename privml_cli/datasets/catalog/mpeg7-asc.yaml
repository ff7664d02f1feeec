label: MPEG-7
kind: paper
summary: ASC distances between 1,400 shapes of 70 classes, in UDLF's files
credit: shapes by Latecki et al.; ASC by Ling et al.
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: asc
options: {endings: [asc.txt, asc.npy]}
requires:
  - ["list*.txt", "*lists.txt", "lists/*.txt", groundtruth.txt]
  - ["classes*.txt", "*classes.txt", "classes/*.txt", groundtruth.txt]
  - ["*asc.txt", "*asc.npy"]
manual: download and unpack Datasets.7z from github.com/UDLF/Datasets
