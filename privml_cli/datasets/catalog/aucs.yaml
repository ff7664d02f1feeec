label: AUCS
kind: stand-in
summary: five kinds of ties among 61 people of a university department, with their research groups
credit: Rossi and Magnani; taken from the Python package uunet
terms: Apache-2.0
loader: privml_cli.datasets.sets.multiplexes:load_aucs
requires: [aucs.mpx]
manual: if that fails, take uunet/data/aucs.mpx from the Python package uunet 2.2.1
downloads:
  - path: aucs.mpx
    url: https://raw.githubusercontent.com/uuinfolab/py_multinet/dbca7f01ac4e136be480db32fd39c0982049ada8/uunet/data/aucs.mpx
    sha256: "9deedf656b79d4ee7367976f896e483f5a221600b1c3dea1bbc2536e1aef532c"
    bytes: 19574
