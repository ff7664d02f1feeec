id: table6.1
title: How musical elements and styles go with emotion
source: Shu 2021, table 6.1
protocol: emotion-links
datasets:
  - {name: deam, features: opensmile-song}
  - emotify
builtin: generated-songs
methods:
  labels: {}
metrics:
  - {id: link, label: Links}
  - {id: rule, label: Links}
  - {id: srcc, label: Spearman's correlation, better: neither, digits: 2}
table:
  - {where: {metric: [link, rule]}, panels: dataset, rows: [kind, column], columns: pole}
  - {where: {metric: srcc}, panels: dataset, rows: [kind, column], columns: target}
axes:
  column: {label: Name}
figures:
  - id: styles
    draw: styles
    caption: How many songs have each style, and each style's mean valence and arousal.
notes:
  - ↑ more and ↓ less of an element goes with that emotion; ✓ a style does; · no link. A link needs a correlation of at least 0.1 in size, with p < 0.05 after Holm's correction.
  - The links are measured here. The thesis's own entries are not known.
