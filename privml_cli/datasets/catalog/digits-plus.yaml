label: Digits+
kind: builtin
summary: scikit-learn's 356 fives and eights at 4 x 4 pixels, with 8 x 8 pixels as privileged information
credit: Alpaydin and Kaynak
terms: CC BY 4.0
loader: privml_cli.datasets.sets.mnist_plus:load_builtin
features: ""
