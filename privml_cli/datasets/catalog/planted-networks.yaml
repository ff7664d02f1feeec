label: Planted modules
kind: builtin
summary: three generated networks on 500 nodes, which share ten modules
loader: privml_cli.datasets.sets.multiplexes:load_planted
options: {modules: 10, size: 50, networks: 3, inside: 0.2, across: 0.02, seed: 0}
