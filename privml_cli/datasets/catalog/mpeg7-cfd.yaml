label: MPEG-7
kind: paper
summary: CFD distances between 1,400 shapes of 70 classes, in UDLF's files
credit: shapes by Latecki et al.; CFD by Pedronette and Torres
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: cfd
options: {endings: [cfd.txt, cfd.npy]}
requires:
  - ["list*.txt", "*lists.txt", "lists/*.txt", groundtruth.txt]
  - ["classes*.txt", "*classes.txt", "classes/*.txt", groundtruth.txt]
  - ["*cfd.txt", "*cfd.npy"]
manual: download and unpack Datasets.7z from github.com/UDLF/Datasets
