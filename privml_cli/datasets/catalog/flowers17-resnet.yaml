label: Flowers17
kind: paper
summary: the ResNet-152 features of Flowers17 that Presotto et al. used
credit: photos by Nilsback and Zisserman
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: resnet-152
options: {endings: [resnet.txt, resnet.npy]}
requires:
  - ["list*.txt", "*lists.txt", "lists/*.txt", groundtruth.txt]
  - ["classes*.txt", "*classes.txt", "classes/*.txt", groundtruth.txt]
  - ["*resnet.txt", "*resnet.npy", features/resnet.npz]
manual: download and unpack the flowers folder that github.com/UDLF/WSEF/tree/HEAD/datasets links to
