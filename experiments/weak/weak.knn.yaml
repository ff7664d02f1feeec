id: weak.knn
extends: weak.table1
title: kNN alone and with weak supervision, 10% labelled
source: Presotto et al. 2020, table IV
caption: >-
  kNN alone and with weak supervision (WS) by each rank correlation, with a tenth of the items
  labelled; a column marked stand-in has other features than the paper's.
methods:
  plain: {label: kNN, estimator: NeighbourVote}
  expanded: {label: WS-kNN, params: {classifier: {estimator: NeighbourVote}}}
  label-free: {label: "WS-kNN, no test labels", params: {classifier: {estimator: NeighbourVote}}}
published:
  - {dataset: mpeg7-asc, method: plain, metric: accuracy, setting: {features: asc}, value: 13.92, cite: &cite "Presotto et al., table IV", tolerance: 0.05}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc}, by: measure, values: {intersection: 71.93, jaccard: 61.6, jaccard_k: 74.64, rbo: 72.02, spearman: 71.93}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc, measure: kendall}, value: 69.67, cite: *cite, tolerance: 0.6}
  - {dataset: mpeg7-cfd, method: plain, metric: accuracy, setting: {features: cfd}, value: 12.39, cite: *cite, tolerance: 0.05}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd}, by: measure, values: {intersection: 65.31, jaccard: 58.6, jaccard_k: 65.94, rbo: 64.93, spearman: 65.31}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd, measure: kendall}, value: 66.67, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17, method: plain, metric: accuracy, setting: {features: acc}, value: 28.47, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 28.88, jaccard: 30.49, jaccard_k: 32.6, rbo: 32.4, spearman: 32.98}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 32.82, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 63.67, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 63.34, jaccard: 71.61, jaccard_k: 76.85, rbo: 80.02, spearman: 74.2}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 73.85, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k, method: plain, metric: accuracy, setting: {features: acc}, value: 34.05, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 36.97, jaccard: 35.06, jaccard_k: 37.41, rbo: 40.04, spearman: 36.97}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 37.66, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 76.8, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 87.51, jaccard: 85.77, jaccard_k: 87.72, rbo: 89.01, spearman: 87.51}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 86.79, cite: *cite, tolerance: 0.6}
