id: weak.lds
extends: weak.table1
title: LDS-GNN alone and with weak supervision, 10% labelled
source: Presotto et al. 2020, table V
caption: >-
  LDS-GNN alone and with weak supervision (WS) by each rank correlation, with a tenth of the items
  labelled; a column marked stand-in has other features than the paper's.
methods:
  plain: {label: LDS-GNN, estimator: LDSGNN, sensitive: true}
  expanded: {label: WS-LDS, params: {classifier: {estimator: LDSGNN}}, sensitive: true}
  label-free: {label: "WS-LDS, no test labels", params: {classifier: {estimator: LDSGNN}}, sensitive: true}
published:
  - {dataset: mpeg7-asc, method: plain, metric: accuracy, setting: {features: asc}, value: 2.55, cite: &cite "Presotto et al., table V"}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc}, by: measure, values: {intersection: 5.25, jaccard: 5.1, jaccard_k: 5.09, kendall: 4.86, rbo: 4.8, spearman: 4.91}, cite: *cite}
  - {dataset: mpeg7-cfd, method: plain, metric: accuracy, setting: {features: cfd}, value: 5.14, cite: *cite}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd}, by: measure, values: {intersection: 17.48, jaccard: 17.75, jaccard_k: 17.02, kendall: 16.74, rbo: 17.01, spearman: 17.81}, cite: *cite}
  - {dataset: flowers17, method: plain, metric: accuracy, setting: {features: acc}, value: 28.69, cite: *cite}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 27.67, jaccard: 42.17, jaccard_k: 40.3, kendall: 46.03, rbo: 41.96, spearman: 41.0}, cite: *cite}
  - {dataset: flowers17-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 55.69, cite: *cite}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 50.06, jaccard: 73.9, jaccard_k: 79.93, kendall: 74.75, rbo: 85.86, spearman: 76.39}, cite: *cite}
  - {dataset: corel5k, method: plain, metric: accuracy, setting: {features: acc}, value: 24.66, cite: *cite}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 39.42, jaccard: 35.56, jaccard_k: 40.13, kendall: 40.97, rbo: 46.32, spearman: 38.88}, cite: *cite}
  - {dataset: corel5k-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 60.01, cite: *cite}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 85.43, jaccard: 81.36, jaccard_k: 85.82, kendall: 83.09, rbo: 88.8, spearman: 85.77}, cite: *cite}
notes:
  - LDS-GNN is a reconstruction, smaller than the original, so its cells are not matched with the paper's.
  - WS-LDS learns from the guessed labels of the added items. The authors' later code gives its network their true labels, which may explain the paper's larger gains.
  - A set that the paper lacks gets its thresholds by leave-one-out.
  - text: The lists have length 20 on MPEG-7.
    datasets: [mpeg7-asc, mpeg7-cfd]
  - text: ResNet-50 stands in for the paper's ResNet-152; its rows are scaled to length 30, which the SVM needs.
    datasets: [flowers17]
quick:
  methods: {expanded: {vary: {measure: [rbo]}}, label-free: null}
