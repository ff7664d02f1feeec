label: Generated songs
kind: builtin
summary: generated features of songs whose emotion is a formula of five elements and a style
loader: privml_cli.datasets.sets.generated_songs:load
options: {songs: 240, seed: 0}
features: mixtures
