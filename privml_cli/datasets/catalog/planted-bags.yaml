label: Planted bags
kind: builtin
summary: generated bags with a few instances near each of their labels' prototypes
loader: privml_cli.datasets.sets.planted_labels:load_bags
options: {bags: 300, labels: 6, noise: 0.7, seed: 0}
features: ""
