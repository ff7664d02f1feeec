label: MNIST
kind: paper
summary: 70,000 handwritten digits of 28 x 28 pixels
credit: LeCun, Cortes and Burges
terms: CC BY-SA 3.0
loader: privml_cli.datasets.sets.mnist:load
features: pixels
options: {components: null, rows: null}
requires:
  - train-images-idx3-ubyte.gz
  - train-labels-idx1-ubyte.gz
  - t10k-images-idx3-ubyte.gz
  - t10k-labels-idx1-ubyte.gz
downloads:
  - path: train-images-idx3-ubyte.gz
    url: https://storage.googleapis.com/cvdf-datasets/mnist/train-images-idx3-ubyte.gz
    sha256: "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609"
    bytes: 9912422
    repacked: ["1e1f16a4468a64c48a9181c115f133b7af4ed9ee2327acfcbcd44dd2ffc4a487"]
  - path: train-labels-idx1-ubyte.gz
    url: https://raw.githubusercontent.com/fgnt/mnist/ae608a02b796c9ee908c082585a5f006fe05258e/train-labels-idx1-ubyte.gz
    sha256: "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c"
    bytes: 28881
  - path: t10k-images-idx3-ubyte.gz
    url: https://raw.githubusercontent.com/fgnt/mnist/ae608a02b796c9ee908c082585a5f006fe05258e/t10k-images-idx3-ubyte.gz
    sha256: "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6"
    bytes: 1648877
  - path: t10k-labels-idx1-ubyte.gz
    url: https://raw.githubusercontent.com/fgnt/mnist/ae608a02b796c9ee908c082585a5f006fe05258e/t10k-labels-idx1-ubyte.gz
    sha256: "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6"
    bytes: 4542
