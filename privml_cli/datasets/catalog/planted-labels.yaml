label: Planted labels
kind: builtin
summary: generated items whose labels and features share three hidden causes
loader: privml_cli.datasets.sets.planted_labels:load
options: {items: 600, labels: 12, noise: 1.5, seed: 0}
features: ""
