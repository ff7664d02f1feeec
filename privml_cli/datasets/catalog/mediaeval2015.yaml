label: MediaEval 2015
kind: paper
summary: the dynamic task within DEAM, with valence and arousal twice a second and 58 test songs
credit: Aljanaki, Yang and Soleymani; rated by crowd workers
terms: non-commercial
loader: privml_cli.datasets.sets.deam:load_dynamic
part_of: deam
options: {frames_per_song: 2}
features: opensmile-frames
requires: ["features/[0-9]*.csv", arousal.csv, valence.csv, metadata_2013.csv, metadata_2014.csv, metadata_2015.csv]
manual: download the annotations, features and metadata from cvml.unige.ch/databases/DEAM
