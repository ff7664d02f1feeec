label: Planted PI
kind: builtin
summary: generated tasks whose privileged information is of a known kind
credit: the classification tasks follow Lopez-Paz et al.
loader: privml_cli.datasets.sets.planted_pi:load
options: {task: three-forms, rows: 20000, seed: 0}
features: ""
