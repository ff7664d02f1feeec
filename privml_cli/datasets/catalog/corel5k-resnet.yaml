label: Corel5k
kind: paper
summary: the ResNet-152 features of Corel5k that Presotto et al. used
credit: photos collected by Liu and Yang
terms: none stated
loader: privml_cli.datasets.sets.udlf:load
features: resnet-152
options: {endings: [resnet.txt, resnet.npy]}
requires:
  - ["list*.txt", "*lists.txt", "lists/*.txt", groundtruth.txt]
  - ["classes*.txt", "*classes.txt", "classes/*.txt", groundtruth.txt]
  - ["*resnet.txt", "*resnet.npy", features/resnet.npz]
manual: download and unpack the corel5k folder that github.com/UDLF/WSEF/tree/HEAD/datasets links to
