label: MPEG-7
kind: paper
summary: ASC distances between 1,400 shapes of 70 classes, in UDLF's files
credit: shapes by Latecki et al.; ASC by Ling et al.
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: asc
options: {endings: [asc.txt, asc.npy]}
requires:
  - ["list*.txt", "*lists.txt"]
  - ["classes*.txt", "*classes.txt"]
  - ["*asc.txt", "*asc.npy"]
manual: put lists.txt, classes.txt and asc.txt from github.com/UDLF/Datasets in a folder
