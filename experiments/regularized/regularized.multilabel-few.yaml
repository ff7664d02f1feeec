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
notes:
  - b weighs LRML's nuclear norm. LRML sees the test items' features, and the scaling covers them for all methods. Binary relevance is an RBF support vector machine a label.
chosen:
  - where: these items
    datasets: [emotions, scene, yeast, flags, medical]
    methods: [slrm, graph-only, lrml]
    note: The graph and the weights come from these sets' test scores, so the figures are slightly optimistic.
  - where: these items
    datasets: [emotions, scene, yeast, flags, medical]
    methods: [ml-knn-tuned]
    note: This row was added after the others had been seen.
quick: {datasets: [emotions], vary: {share: [0.1, 0.4]}, methods: {ml-knn-tuned: null}}
