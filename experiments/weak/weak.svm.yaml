id: weak.svm
extends: weak.table1
title: SVM alone and with weak supervision, 10% labelled
source: Presotto et al. 2020, table III
caption: >-
  SVM alone and with weak supervision (WS) by each rank correlation, with a tenth of the items
  labelled; a column marked stand-in has other features than the paper's.
methods:
  plain: {label: SVM, estimator: QuadraticSVM}
  expanded: {label: WS-SVM, params: {classifier: {estimator: QuadraticSVM}}}
  label-free: {label: "WS-SVM, no test labels", params: {classifier: {estimator: QuadraticSVM}}}
published:
  - {dataset: mpeg7-asc, method: plain, metric: accuracy, setting: {features: asc}, value: 83.12, cite: &cite "Presotto et al., table III", tolerance: 0.05}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc}, by: measure, values: {intersection: 86.24, jaccard: 85.16, jaccard_k: 87.15, rbo: 86.94, spearman: 86.24}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc, measure: kendall}, value: 86.39, cite: *cite, tolerance: 0.6}
  - {dataset: mpeg7-cfd, method: plain, metric: accuracy, setting: {features: cfd}, value: 68.56, cite: *cite, tolerance: 0.05}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd}, by: measure, values: {intersection: 83.44, jaccard: 79.61, jaccard_k: 83.62, rbo: 83.95, spearman: 83.44}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd, measure: kendall}, value: 84.44, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17, method: plain, metric: accuracy, setting: {features: acc}, value: 37.5, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 37.75, jaccard: 35.88, jaccard_k: 37.64, rbo: 36.66, spearman: 36.48}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 36.36, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 80.65, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 82.71, jaccard: 82.69, jaccard_k: 83.79, rbo: 84.06, spearman: 83.56}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 83.98, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k, method: plain, metric: accuracy, setting: {features: acc}, value: 45.27, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 45.3, jaccard: 44.94, jaccard_k: 45.6, rbo: 44.89, spearman: 45.3}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 45.07, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 88.33, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 91.18, jaccard: 91.15, jaccard_k: 91.22, rbo: 90.86, spearman: 91.18}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 91.23, cite: *cite, tolerance: 0.6}
