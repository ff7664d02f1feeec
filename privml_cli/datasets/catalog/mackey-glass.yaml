label: Mackey-Glass
kind: builtin
summary: a chaotic series, with values from its future as privileged information
credit: the task follows Vapnik and Vashist
loader: privml_cli.datasets.sets.mackey_glass:load
options: {rows: 20000, noise: 0.0, seed: 0}
features: ""
