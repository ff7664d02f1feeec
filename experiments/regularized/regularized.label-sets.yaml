id: regularized.label-sets
title: The multi-label sets and the sets of bags
source: Shen 2015, chapters 2 and 3
work: Shen 2015, regularised models
protocol: label-statistics
datasets: [emotions, scene, yeast, flags, medical, miml-scene, miml-reuters, miml-birds]
builtin: [planted-labels, planted-bags]
methods:
  labels: {}
metrics:
  - {id: items, label: Items, digits: 0}
  - {id: width, label: Features, digits: 0}
  - {id: labels, label: Labels, digits: 0}
  - {id: cardinality, label: Labels an item, digits: 2}
  - {id: label_sets, label: Distinct label sets, digits: 0}
  - {id: instances, label: Instances, digits: 0}
table: {rows: [dataset], columns: [metric]}
