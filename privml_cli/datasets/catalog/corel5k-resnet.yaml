label: Corel5k
kind: paper
summary: the ResNet-152 features of Corel5k that Presotto et al. used
credit: photos collected by Liu and Yang
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: resnet-152
options: {endings: [resnet.txt, resnet.npy]}
requires:
  - ["list*.txt", "*lists.txt"]
  - ["classes*.txt", "*classes.txt"]
  - ["*resnet.txt", "*resnet.npy"]
manual: put the authors' lists.txt, classes.txt and resnet.txt or .npy (see github.com/UDLF/WSEF) in a folder
