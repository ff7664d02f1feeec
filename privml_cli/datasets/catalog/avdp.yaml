label: AVDP
kind: paper
summary: photos of architecture with up to three of nine design principles, in order
credit: labels as used by the authors of GaussianMLR
terms: ask the authors
loader: privml_cli.datasets.sets.avdp:load
options: {domain: ARC}
requires: [splitted_labels.json]
media: ["*.jpg", "*.jpeg", "*.png"]
manual: ask the authors (github.com/MrGranddy/GaussianMLR) for the folder with splitted_labels.json and the photos
