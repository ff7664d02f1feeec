id: table6.2
title: Dynamic markings, and arousal by loudness
source: Shu 2021, table 6.2
work: Shu 2021, privileged learning
protocol: dynamic-markings
datasets: [{name: deam, features: opensmile-song}]
builtin: generated-songs
methods:
  labels: {}
metrics:
  - {id: name, label: Name}
  - {id: meaning, label: Meaning}
  - {id: arousal, label: Arousal of the loudness band, digits: 2}
table: {rows: marking, columns: metric}
notes: >-
  Markings are relative and have no level in decibels. The last column is ours: the songs are
  sorted by loudness and cut into eight equal bands, from the softest to the loudest.
