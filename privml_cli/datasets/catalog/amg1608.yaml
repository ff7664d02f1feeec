label: AMG1608
kind: paper
summary: acoustic features of 1,608 songs, rated for valence and arousal; no audio and no genres
credit: Chen, Yang, Wang and Chen; rated by 665 listeners
terms: none stated
loader: privml_cli.datasets.sets.amg1608:load
features: frame-statistics
requires: [AMG1608.mat]
optional: songs.csv
manual: download the parts of the zip from github.com/loichan-tw/AMG1608_release and unpack AMG1608.mat
