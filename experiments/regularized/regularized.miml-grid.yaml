id: regularized.miml-grid
extends: regularized.miml
title: Sparse-MIML over its restart and its sparsity
source: Shen 2015, chapter 3
vary: {restart: [0.3, 0.6, 0.9], sparsity: [0, 0.1, 0.2, 0.4]}
methods: {miml-knn: null, mimlsvm: null, markov-miml: null, of-miml: null}
metrics:
  - {id: ap, label: Average precision, percent: false, digits: 3, function: "privml_cli.metrics.multilabel:average_precision"}
  - {id: hamming, label: Hamming loss, better: lower, percent: false, digits: 3, response: predict, function: "privml_cli.metrics.multilabel:entry_error"}
  - zeros
table: {rows: [dataset, restart], columns: [metric, sparsity], bold: false, spread: false}
axes: {restart: {label: Restart α}, sparsity: {label: Sparsity ℓ}}
claims: []
notes: >-
  α is the restart and ℓ the sparsity; the defaults are 0.9 and 0.2, and ℓ = 0 is Markov-MIML. Zeros
  are counted in the test bags' label indicators. These are test scores: they show how much the
  settings matter, and are no way to choose them.
chosen:
  - where: these items
    datasets: [miml-scene, miml-reuters, miml-birds]
    note: The graph and the defaults come from these sets' test scores.
quick: {datasets: [miml-birds], vary: {restart: [0.6, 0.9], sparsity: [0, 0.2]}}
