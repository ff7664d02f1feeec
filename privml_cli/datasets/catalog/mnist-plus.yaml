label: MNIST+
kind: paper
summary: 5,968 fives and eights of 10 x 10 pixels, with poetic descriptions of the 100 training images
credit: Vapnik and Vashist; the copy is that of Li et al.
terms: non-commercial
loader: privml_cli.datasets.sets.mnist_plus:load
features: ""
requires: [mnist_plus.mat]
downloads:
  - path: mnist_plus.mat
    url: https://raw.githubusercontent.com/wenli-vision/svmplus_matlab/d3e3728cac84dc463622cc85c27842f6d3959198/data/mnist_plus.mat
    sha256: "eb63829ab8753184e8e21c64ad93342a90dc0c3c1a69bf5f2a6b426eef8e3daa"
    bytes: 458475
