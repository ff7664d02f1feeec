id: regularized.miml
title: Sparse-MIML, OF-MIML and their rivals on bags
source: Shen 2015, chapters 3 and 4
work: Shen 2015, regularised models
protocol: {name: label-folds, folds: 10}
datasets: [miml-scene, miml-reuters, miml-birds]
builtin: planted-bags
methods:
  miml-knn: {label: MIML-kNN, estimator: MIMLkNN}
  mimlsvm: {label: MIMLSVM, estimator: MIMLSVM}
  markov-miml: {label: Markov-MIML, estimator: MarkovMIML, reconstruction: true}
  sparse-miml: {label: Sparse-MIML, role: proposed, estimator: SparseMIML, reconstruction: true}
  of-miml: {label: OF-MIML, role: proposed, estimator: OFMIML, reconstruction: true}
overrides:
  - {when: {dataset: miml-reuters}, protocol: {scale: unit}}
  - {when: {dataset: miml-birds}, protocol: {repeats: 5}}   # a fold has only 26 bags
metrics:
  - {id: ap, label: Average precision, percent: false, digits: 3, function: "privml_cli.metrics.multilabel:average_precision"}
  - {id: hamming, label: Hamming loss, better: lower, percent: false, digits: 3, response: predict, function: "privml_cli.metrics.multilabel:entry_error"}
  - one_error
  - coverage
  - ranking_loss
table: {rows: [dataset, method], columns: [metric]}
claims:
  - text: Sparse-MIML ranks labels better than the other MIML methods
    where: {method: sparse-miml, metric: ap}
    beats: [{method: miml-knn}, {method: mimlsvm}, {method: markov-miml}]
  - text: Sparse-MIML gives better label sets than the other MIML methods
    where: {method: sparse-miml, metric: hamming}
    beats: [{method: miml-knn}, {method: mimlsvm}, {method: markov-miml}]
  - text: OF-MIML is competitive with MIML-kNN, MIMLSVM and Markov-MIML in average precision
    where: {method: of-miml, metric: ap}
    beats: [{method: miml-knn}, {method: mimlsvm}, {method: markov-miml}]
    within: 0.02
notes:
  - The three reconstructions see the test bags' features, and the scaling covers them for all methods. OF-MIML re-codes all but word counts on k-means anchors, which the thesis does not have.
  - The thesis's rivals are unknown; these, and the margin of 0.02 for being competitive, are ours.
chosen:
  - where: these items
    datasets: [miml-scene, miml-reuters, miml-birds]
    methods: [markov-miml, sparse-miml, of-miml]
    note: The reconstructions' settings come from these sets' test scores, so their figures are slightly optimistic.
quick: {protocol: {folds: 2, train_rows: 300}}
