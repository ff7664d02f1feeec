id: regularized.multilabel-grid
extends: regularized.multilabel
title: LRML's average precision over its two weights
vary: {smoothness: [0.01, 0.1, 1, 10], rank_weight: [0, 0.003, 0.01, 0.03, 0.1]}
methods: {ml-knn: null, binary-relevance: null, slrm: null, graph-only: null, lrml: {tune: [], against: []}}
table: {rows: [dataset, smoothness], columns: [rank_weight], where: {metric: ap}, bold: false}
axes: {smoothness: {label: α}, rank_weight: {label: Weight b of the nuclear norm}}
claims: []
notes: >-
  α weighs the graph and b the nuclear norm; the defaults are 0.1 and 0.01. At α b = 1 the
  solution is zero. These are test scores:
  they show how much the weights matter, and are no way to choose them.
chosen:
  - where: these items
    datasets: [emotions, scene, yeast, flags, medical]
    note: The graph and the defaults come from these sets' test scores.
quick: {datasets: [emotions], vary: {smoothness: [0.1, 1], rank_weight: [0, 0.03]}}
