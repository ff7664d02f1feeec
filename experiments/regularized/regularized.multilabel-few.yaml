id: regularized.multilabel-few
extends: regularized.multilabel
title: Average precision with few labelled items
protocol: {repeats: 30}
vary: {share: [0.05, 0.1, 0.2, 0.4]}
methods:
  ml-knn: {tune: []}
  binary-relevance: {tune: [{C: [1, 10]}]}
  slrm: {tune: []}
  graph-only: {tune: []}
  lrml: {tune: []}
  ml-knn-tuned: {label: "ML-kNN, smoothing tuned", estimator: MLkNN, tune: {smoothing: [0.1, 1, 3, 10, 100]}}
table: {rows: [dataset, method], columns: [share], where: {metric: ap}}
axes: {share: {label: Labelled, percent: true}}
figures:
  - id: curves
    draw: curves
    caption: Average precision against the share of items that are labelled, with its standard error.
    options: {x: share}
claims: []
notes: >-
  b weighs LRML's nuclear norm. LRML sees the test items' features, and the scaling covers them for
  all methods. Binary relevance is an RBF support vector machine a label. Its C and the last row's
  smoothing are tuned on the labelled items. The other settings are fixed; those of LRML and SLRM
  were first chosen on these sets' test items, so their figures are slightly optimistic.
quick: {datasets: [emotions], vary: {share: [0.1, 0.4]}, methods: {ml-knn-tuned: null}}
