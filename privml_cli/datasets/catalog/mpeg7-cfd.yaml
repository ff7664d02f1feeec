label: MPEG-7
kind: paper
summary: CFD distances between 1,400 shapes of 70 classes, in UDLF's files
credit: shapes by Latecki et al.; CFD by Pedronette and Torres
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: cfd
options: {endings: [cfd.txt, cfd.npy]}
requires:
  - ["list*.txt", "*lists.txt"]
  - ["classes*.txt", "*classes.txt"]
  - ["*cfd.txt", "*cfd.npy"]
manual: put lists.txt, classes.txt and cfd.txt from github.com/UDLF/Datasets in a folder
