label: Generated scenes
kind: builtin
summary: generated features of scenes with up to three objects, each with a known importance
loader: privml_cli.datasets.sets.generated_scenes:load
options: {photos: 600, seed: 0}
features: mixtures
