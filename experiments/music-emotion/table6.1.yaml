id: table6.1
title: How musical elements and styles go with emotion
source: Shu 2021, table 6.1
work: Shu 2021, privileged learning
caption: >-
  How musical elements and styles go with emotion; ↑ more or ↓ less of an element goes with that
  emotion, ✓ a style does, and · is no link.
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
  - {where: {target: [null, arousal, valence]}, panels: dataset, rows: [kind, column], columns: [metric, pole, target]}
  - {where: {metric: srcc}, panels: dataset, rows: [kind, column], columns: target, evidence: true}
axes:
  column: {label: Name}
  target: {names: {arousal: Arousal, valence: Valence}}
  kind: {names: {element: Element, style: Style}}
  pole: {names: {high arousal: High arousal, low arousal: Low arousal, positive valence: Positive, negative valence: Negative, textbook rule: Textbook rule}}
figures:
  - id: styles
    draw: styles
    caption: How many songs have each style, and each style's mean valence and arousal.
notes:
  - ↑ more and ↓ less of an element goes with that emotion; ✓ a style does; · no link. A link needs a correlation of at least 0.1 in size, with p < 0.05 after Holm's correction.
  - The links are measured here. The thesis's own entries are not known.
