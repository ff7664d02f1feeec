label: Ranked features
kind: builtin
summary: 800 generated rows of 24 features with six ranked labels
loader: privml_cli.datasets.sets.ranked_features:load
features: generated
