id: regularized.multilabel-hidden
title: Recovering label entries when half of them are hidden
source: Shen 2015, chapter 2
work: Shen 2015, regularised models
protocol: {name: hidden-entries, hidden: 0.5, repeats: 20}
datasets: [emotions, scene, yeast, flags, medical]
builtin: planted-labels
methods:
  ml-knn: {label: ML-kNN, estimator: MLkNN}
  binary-relevance: {label: Binary relevance, estimator: BinaryRelevance}
  slrm: {label: SLRM, estimator: SLRM, reconstruction: true}
  graph-only: {label: "LRML, b = 0", estimator: LRML, params: {rank_weight: 0, centre: true}}
  lrml:
    label: LRML, b = 0.3
    role: proposed
    estimator: LRML
    params: {rank_weight: 0.3, centre: true}
    against: graph-only
    reconstruction: true
overrides:
  - {when: {dataset: medical}, protocol: {scale: tf-idf}}
metrics:
  - pooled_auc
  - label_auc
  - {id: hamming, label: Hamming loss, better: lower, percent: false, digits: 3, response: predict, function: "privml_cli.metrics.multilabel:entry_error"}
table: {rows: [dataset, method], columns: [metric]}
claims:
  - text: The nuclear norm helps to recover hidden entries
    where: {method: lrml, metric: pooled_auc}
    beats: {method: graph-only}
notes: >-
  b weighs LRML's nuclear norm, and its labels are centred. Scores are over the hidden entries. The
  pooled AUC also rewards knowing how common each label is; the AUC within labels does not.
chosen:
  - where: these items
    datasets: [emotions, scene, yeast, flags, medical]
    methods: [slrm, graph-only, lrml]
    note: The graph and the weights come from these sets' test scores, so the figures are slightly optimistic.
quick: {datasets: [emotions], protocol: {repeats: 2}}
