label: Digits
kind: builtin
summary: 1,797 handwritten digits of 8 x 8 pixels, bundled with scikit-learn
credit: Alpaydin and Kaynak
terms: CC BY 4.0
loader: privml_cli.datasets.sets.digits:load
features: pixels
