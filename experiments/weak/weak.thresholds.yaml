id: weak.thresholds
title: The best threshold of each rank correlation, by F-beta
source: Presotto et al. 2020, table I
work: Presotto et al. 2020, weak supervision
protocol: expansion-quality
datasets:
  - mpeg7-asc
  - mpeg7-cfd
  - {name: flowers17, features: [acc, resnet-50]}
  - flowers17-resnet
  - {name: corel5k, features: acc}
  - corel5k-resnet
builtin: digits
vary: {measure: [intersection, jaccard, jaccard_k, kendall, rbo, spearman]}
methods:
  test-labels: {label: Chosen with the test labels, role: oracle}
  leave-one-out: {label: Chosen in each fold by leave-one-out, role: proposed, protocol: {rule: leave-one-out}}
overrides:
  # The paper also scores the copies of labelled items.
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, flowers17, flowers17-resnet, corel5k, corel5k-resnet]}, protocol: {score_copies: true}}
  - {when: {features: resnet-50}, protocol: {length: 30}}
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, mpeg7]}, protocol: {k: 20}}
metrics:
  - {id: f_beta, label: Fβ, better: higher, matters: 0.01}
  - {id: threshold, label: Threshold, digits: 2}
table: {rows: [method, measure], columns: [dataset, features, metric], bold: false}
axes:
  dataset:
    names: {mpeg7-asc: MPEG-7, mpeg7-cfd: MPEG-7, flowers17: Flowers17, flowers17-resnet: Flowers17, corel5k: Corel5k, corel5k-resnet: Corel5k, mnist: MNIST}
  features:
    names: {asc: ASC, cfd: CFD, acc: ACC, resnet-152: ResNet-152, resnet-50: ResNet-50 (stand-in), pixels: Pixels}
  measure:
    names: {intersection: Intersection, jaccard: Jaccard, jaccard_k: Jaccard-k, kendall: Kendall, rbo: RBO, spearman: Spearman}
  method: {label: Chosen by, names: {test-labels: The test labels, leave-one-out: Leave-one-out}}
figures:
  - id: list
    draw: ranked-list
    caption: The first item's ranked list, and how many of its entries correlate with it by at least each threshold.
    options: {where: {method: test-labels, measure: intersection}}
  - id: curves
    draw: expansion-curves
    caption: The quality of the added labels against the threshold.
    options: {where: {method: test-labels}}
  - id: folds
    draw: fold-thresholds
    caption: Each fold's best RBO threshold, and the best for all folds.
    options: {where: {method: test-labels, measure: rbo}}
published:
  - {dataset: mpeg7-asc, method: test-labels, metric: f_beta, setting: {features: asc}, by: measure, values: {intersection: 0.963, jaccard: 0.977, jaccard_k: 0.961, kendall: 0.953, rbo: 0.953, spearman: 0.963}, cite: &cite "Presotto et al., table I", tolerance: 0.01}
  - {dataset: mpeg7-asc, method: test-labels, metric: threshold, setting: {features: asc}, by: measure, values: {intersection: 0.7, jaccard: 0.75, jaccard_k: 0.4, kendall: 0.65, rbo: 0.35, spearman: 0.7}, cite: *cite, tolerance: 0.001}
  - {dataset: mpeg7-cfd, method: test-labels, metric: f_beta, setting: {features: cfd}, by: measure, values: {intersection: 0.969, jaccard: 0.969, jaccard_k: 0.966, kendall: 0.961, rbo: 0.955, spearman: 0.969}, cite: *cite, tolerance: 0.01}
  - {dataset: mpeg7-cfd, method: test-labels, metric: threshold, setting: {features: cfd}, by: measure, values: {intersection: 0.6, jaccard: 0.6, jaccard_k: 0.35, kendall: 0.55, rbo: 0.3, spearman: 0.6}, cite: *cite, tolerance: 0.001}
  - {dataset: flowers17, method: test-labels, metric: f_beta, setting: {features: acc}, by: measure, values: {intersection: 0.483, jaccard: 0.506, jaccard_k: 0.501, kendall: 0.504, rbo: 0.462, spearman: 0.51}, cite: *cite, tolerance: 0.01}
  - {dataset: flowers17, method: test-labels, metric: threshold, setting: {features: acc}, by: measure, values: {intersection: 0.15, jaccard: 0.4, jaccard_k: 0.35, kendall: 0.5, rbo: 0.4, spearman: 0.5}, cite: *cite, tolerance: 0.001}
  - {dataset: flowers17-resnet, method: test-labels, metric: f_beta, setting: {features: resnet-152}, by: measure, values: {intersection: 0.858, jaccard: 0.88, jaccard_k: 0.86, kendall: 0.865, rbo: 0.804, spearman: 0.872}, cite: *cite, tolerance: 0.01}
  - {dataset: flowers17-resnet, method: test-labels, metric: threshold, setting: {features: resnet-152}, by: measure, values: {intersection: 0.15, jaccard: 0.45, jaccard_k: 0.3, kendall: 0.55, rbo: 0.2, spearman: 0.55}, cite: *cite, tolerance: 0.001}
  - {dataset: corel5k, method: test-labels, metric: f_beta, setting: {features: acc}, by: measure, values: {intersection: 0.68, jaccard: 0.71, jaccard_k: 0.66, kendall: 0.668, rbo: 0.561, spearman: 0.68}, cite: *cite, tolerance: 0.01}
  - {dataset: corel5k, method: test-labels, metric: threshold, setting: {features: acc}, by: measure, values: {intersection: 0.5, jaccard: 0.4, jaccard_k: 0.3, kendall: 0.5, rbo: 0.3, spearman: 0.5}, cite: *cite, tolerance: 0.001}
  - {dataset: corel5k-resnet, method: test-labels, metric: f_beta, setting: {features: resnet-152}, by: measure, values: {intersection: 0.906, jaccard: 0.919, jaccard_k: 0.9, kendall: 0.902, rbo: 0.864, spearman: 0.906}, cite: *cite, tolerance: 0.01}
  - {dataset: corel5k-resnet, method: test-labels, metric: threshold, setting: {features: resnet-152}, by: measure, values: {intersection: 0.45, jaccard: 0.4, jaccard_k: 0.25, kendall: 0.5, rbo: 0.15, spearman: 0.45}, cite: *cite, tolerance: 0.001}
notes:
  - Precision is the share of the added items whose label is right, and recall their share of all unlabelled items; β is 0.15. The paper defines neither them nor its grid exactly, so both are reconstructed, and the other tables use its printed thresholds.
  - text: Intersection and Spearman are the same function, although the paper prints different optima for them on Flowers17.
    datasets: [flowers17, flowers17-resnet]
  - text: ResNet-50 stands in for the paper's ResNet-152.
    datasets: [flowers17]
chosen:
  - where: these items
    methods: [test-labels]
    note: As in the paper, the test labels choose the threshold.
  - where: training rows
    methods: [leave-one-out]
  - where: published cells
    datasets: [flowers17]
    note: The paper gives neither the lists' length nor ACC's colours. 50 and 64 fit its Flowers17 ACC cells best.
quick:
  protocol: {first: 2}
