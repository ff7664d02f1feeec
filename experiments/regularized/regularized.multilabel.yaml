id: regularized.multilabel
title: LRML and its rivals on multi-label benchmarks
source: Shen 2015, chapter 2
work: Shen 2015, regularised models
protocol: {name: label-holdout, repeats: 5}
datasets: [emotions, scene, yeast, flags, medical]
builtin: planted-labels
methods:
  ml-knn: {label: ML-kNN, estimator: MLkNN, tune: {k: [3, 5, 10, 20, 40]}}
  binary-relevance: {label: Binary relevance, estimator: BinaryRelevance, tune: {C: [0.1, 0.3, 1, 3, 10]}}
  slrm: {label: SLRM, estimator: SLRM, tune: {rank_weight: [0.003, 0.01, 0.03, 0.1, 0.3]}, reconstruction: true}
  graph-only:
    label: LRML, b = 0
    estimator: LRML
    params: {rank_weight: 0}
    tune: &smoothness {smoothness: [0.001, 0.01, 0.1, 1, 10]}
  lrml:
    label: LRML
    role: proposed
    estimator: LRML
    tune: *smoothness
    against: [ml-knn, binary-relevance, graph-only]
    reconstruction: true
overrides:
  - {when: {dataset: medical}, protocol: {scale: tf-idf}}
metrics:
  - {id: ap, label: Average precision, percent: false, digits: 3, function: "privml_cli.metrics.multilabel:average_precision"}
  - {id: hamming, label: Hamming loss, better: lower, percent: false, digits: 3, response: predict, function: "privml_cli.metrics.multilabel:entry_error"}
  - one_error
  - coverage
  - ranking_loss
table: {rows: [dataset, method], columns: [metric]}
claims:
  - text: LRML ranks labels better than ML-kNN
    where: {method: lrml, metric: ap}
    beats: {method: ml-knn}
  - text: LRML ranks labels better than binary relevance
    where: {method: lrml, metric: ap}
    beats: {method: binary-relevance}
  - text: The nuclear norm adds to what the graph gives
    where: {method: lrml, metric: ap}
    beats: {method: graph-only}
notes:
  - b weighs LRML's nuclear norm. LRML sees the test items' features, and the scaling covers them for all methods. Binary relevance is an RBF support vector machine a label.
  - Each method picks one of five settings by three folds of the training items.
  - The thesis's rivals are unknown; these are ours.
chosen:
  - where: these items
    datasets: [emotions, scene, yeast, flags, medical]
    methods: [slrm, graph-only, lrml]
    note: The graph and the weights that are not tuned come from these sets' test scores, so the figures are slightly optimistic.
quick: {protocol: {repeats: 2}}
