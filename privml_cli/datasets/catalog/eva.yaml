label: EVA
kind: stand-in
summary: 4,070 of AVA's photos, rated anew with a score and 4 attributes
credit: Kang, Valenzise and Dufaux; rated by their study's participants
terms: CC0
loader: privml_cli.datasets.sets.eva:load
options: {votes: false}
requires: [votes_filtered.csv]
media: ["*.jpg", EVA_together.zip.001]
manual: download github.com/kang-gnak/eva-dataset
