label: Diabetes
kind: builtin
summary: 442 patients with six serum values as privileged information, bundled with scikit-learn
credit: Efron, Hastie, Johnstone and Tibshirani
loader: privml_cli.datasets.sets.diabetes:load
features: ""
