id: regularized.ml-knn
title: ML-kNN on yeast, by the number of neighbours
source: Zhang and Zhou, Pattern Recognition 40, 2007, table 1
work: Zhang and Zhou 2007, ML-kNN
caption: ML-kNN with 8 to 12 neighbours and a smoothing of 1, under ten-fold cross-validation.
protocol: {name: label-folds, folds: 10, repeats: 5, scale: none}
datasets: [{name: yeast, papers_own: true}]
builtin: planted-labels
vary: {k: [8, 9, 10, 11, 12]}
methods:
  ml-knn: {label: ML-kNN, role: proposed, estimator: MLkNN}
metrics:
  - {id: hamming, label: Hamming loss, better: lower, percent: false, digits: 3, response: predict, function: "privml_cli.metrics.multilabel:entry_error"}
  - one_error
  - {id: coverage, digits: 3}
  - ranking_loss
  - {id: ap, label: Average precision, percent: false, digits: 3, function: "privml_cli.metrics.multilabel:average_precision"}
table: {rows: [metric], columns: [dataset, k], spread: false, bold: false}
axes: {k: {label: Neighbours k}}
# Over 20 other sets of folds, a ten-fold mean has the deviation s = 0.00087, 0.0034, 0.016, 0.00082
# and 0.0013. A tolerance is 3 s √(1 + 1/5), for their one set against our five, plus their rounding.
published:
  - {dataset: yeast, method: ml-knn, metric: hamming, by: k, values: {"8": 0.195, "9": 0.193, "10": 0.194, "11": 0.193, "12": 0.192}, tolerance: 0.0034, cite: &cite "Zhang and Zhou 2007, table 1"}
  - {dataset: yeast, method: ml-knn, metric: one_error, by: k, values: {"8": 0.233, "9": 0.230, "10": 0.230, "11": 0.225, "12": 0.232}, tolerance: 0.0116, cite: *cite}
  - {dataset: yeast, method: ml-knn, metric: coverage, by: k, values: {"8": 6.291, "9": 6.297, "10": 6.275, "11": 6.285, "12": 6.283}, tolerance: 0.054, cite: *cite}
  - {dataset: yeast, method: ml-knn, metric: ranking_loss, by: k, values: {"8": 0.169, "9": 0.168, "10": 0.167, "11": 0.167, "12": 0.167}, tolerance: 0.0032, cite: *cite}
  - {dataset: yeast, method: ml-knn, metric: ap, by: k, values: {"8": 0.763, "9": 0.764, "10": 0.765, "11": 0.766, "12": 0.765}, tolerance: 0.0047, cite: *cite}
notes:
  - text: The paper's folds are unknown. A cell matches within three deviations of what a change of folds does, plus the paper's rounding.
    datasets: [yeast]
chosen:
  - where: other data
    note: All settings are the paper's.
quick:
  protocol: {folds: 2, repeats: 1}
  vary: {k: [8, 12]}
