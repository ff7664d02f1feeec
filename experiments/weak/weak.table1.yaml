id: weak.table1
title: OPF alone and with weak supervision, 10% labelled
source: Presotto et al. 2020, table II
work: Presotto et al. 2020, weak supervision
caption: >-
  OPF alone and with weak supervision (WS) by each rank correlation, with a tenth of the items
  labelled; a column marked stand-in has other features than the paper's.
protocol: few-labels
datasets:
  - mpeg7-asc
  - mpeg7-cfd
  - {name: flowers17, features: [acc, resnet-50]}
  - flowers17-resnet
  - {name: corel5k, features: acc}
  - corel5k-resnet
builtin: digits
methods:
  plain: {label: OPF, estimator: OPFClassifier}
  expanded:
    label: WS-OPF
    role: proposed
    estimator: RankExpansion
    params: {classifier: {estimator: OPFClassifier}}
    vary: {measure: [intersection, jaccard, jaccard_k, kendall, rbo, spearman]}
    against: plain
  label-free:
    label: WS-OPF, no test labels
    estimator: RankExpansion
    params: {classifier: {estimator: OPFClassifier}}
    against: plain
overrides:
  # The paper also scores the copies of labelled items.
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, flowers17, flowers17-resnet, corel5k, corel5k-resnet]}, protocol: {score_copies: true}}
  - {when: {features: resnet-50}, protocol: {length: 30}}
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, mpeg7], method: [expanded, label-free]}, params: {k: 20}}
  # The thresholds of the paper's table I.
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: intersection}, params: {threshold: 0.7}}
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: jaccard}, params: {threshold: 0.75}}
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: jaccard_k}, params: {threshold: 0.4}}
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: kendall}, params: {threshold: 0.65}}
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: rbo}, params: {threshold: 0.35}}
  - {when: {dataset: [mpeg7-asc, mpeg7], measure: spearman}, params: {threshold: 0.7}}
  - {when: {dataset: mpeg7-cfd, measure: intersection}, params: {threshold: 0.6}}
  - {when: {dataset: mpeg7-cfd, measure: jaccard}, params: {threshold: 0.6}}
  - {when: {dataset: mpeg7-cfd, measure: jaccard_k}, params: {threshold: 0.35}}
  - {when: {dataset: mpeg7-cfd, measure: kendall}, params: {threshold: 0.55}}
  - {when: {dataset: mpeg7-cfd, measure: rbo}, params: {threshold: 0.3}}
  - {when: {dataset: mpeg7-cfd, measure: spearman}, params: {threshold: 0.6}}
  - {when: {dataset: flowers17, features: acc, measure: intersection}, params: {threshold: 0.15}}
  - {when: {dataset: flowers17, features: acc, measure: jaccard}, params: {threshold: 0.4}}
  - {when: {dataset: flowers17, features: acc, measure: jaccard_k}, params: {threshold: 0.35}}
  - {when: {dataset: flowers17, features: acc, measure: kendall}, params: {threshold: 0.5}}
  - {when: {dataset: flowers17, features: acc, measure: rbo}, params: {threshold: 0.4}}
  - {when: {dataset: flowers17, features: acc, measure: spearman}, params: {threshold: 0.5}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: intersection}, params: {threshold: 0.15}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: jaccard}, params: {threshold: 0.45}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: jaccard_k}, params: {threshold: 0.3}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: kendall}, params: {threshold: 0.55}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: rbo}, params: {threshold: 0.2}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], measure: spearman}, params: {threshold: 0.55}}
  - {when: {dataset: corel5k, measure: intersection}, params: {threshold: 0.5}}
  - {when: {dataset: corel5k, measure: jaccard}, params: {threshold: 0.4}}
  - {when: {dataset: corel5k, measure: jaccard_k}, params: {threshold: 0.3}}
  - {when: {dataset: corel5k, measure: kendall}, params: {threshold: 0.5}}
  - {when: {dataset: corel5k, measure: rbo}, params: {threshold: 0.3}}
  - {when: {dataset: corel5k, measure: spearman}, params: {threshold: 0.5}}
  - {when: {dataset: corel5k-resnet, measure: intersection}, params: {threshold: 0.45}}
  - {when: {dataset: corel5k-resnet, measure: jaccard}, params: {threshold: 0.4}}
  - {when: {dataset: corel5k-resnet, measure: jaccard_k}, params: {threshold: 0.25}}
  - {when: {dataset: corel5k-resnet, measure: kendall}, params: {threshold: 0.5}}
  - {when: {dataset: corel5k-resnet, measure: rbo}, params: {threshold: 0.15}}
  - {when: {dataset: corel5k-resnet, measure: spearman}, params: {threshold: 0.45}}
metrics: [accuracy]
table: {rows: [method, measure], columns: [dataset, features], spread: false, mean: true}
axes:
  dataset:
    names: {mpeg7-asc: MPEG-7, mpeg7-cfd: MPEG-7, flowers17: Flowers17, flowers17-resnet: Flowers17, corel5k: Corel5k, corel5k-resnet: Corel5k, mnist: MNIST}
  features:
    names: {asc: ASC, cfd: CFD, acc: ACC, resnet-152: ResNet-152, resnet-50: ResNet-50 (stand-in), pixels: Pixels}
  measure:
    names: {intersection: Intersection, jaccard: Jaccard, jaccard_k: Jaccard-k, kendall: Kendall, rbo: RBO, spearman: Spearman}
published:
  - {dataset: mpeg7-asc, method: plain, metric: accuracy, setting: {features: asc}, value: 82.95, cite: &cite "Presotto et al., table II", tolerance: 0.05}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc}, by: measure, values: {intersection: 85.56, jaccard: 84.45, jaccard_k: 86.74, rbo: 86.75, spearman: 85.56}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-asc, method: expanded, metric: accuracy, setting: {features: asc, measure: kendall}, value: 85.67, cite: *cite, tolerance: 0.6}
  - {dataset: mpeg7-cfd, method: plain, metric: accuracy, setting: {features: cfd}, value: 67.75, cite: *cite, tolerance: 0.05}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd}, by: measure, values: {intersection: 81.28, jaccard: 77.56, jaccard_k: 81.63, rbo: 82.2, spearman: 81.28}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-cfd, method: expanded, metric: accuracy, setting: {features: cfd, measure: kendall}, value: 82.63, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17, method: plain, metric: accuracy, setting: {features: acc}, value: 30.54, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 30.69, jaccard: 31.2, jaccard_k: 31.97, rbo: 30.62, spearman: 31.91}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 32.12, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 71.77, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 75.05, jaccard: 76.95, jaccard_k: 79.08, rbo: 81.09, spearman: 78.21}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 78.5, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k, method: plain, metric: accuracy, setting: {features: acc}, value: 40.21, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc}, by: measure, values: {intersection: 41.69, jaccard: 41.15, jaccard_k: 41.92, rbo: 41.5, spearman: 41.69}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k, method: expanded, metric: accuracy, setting: {features: acc, measure: kendall}, value: 41.77, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k-resnet, method: plain, metric: accuracy, setting: {features: resnet-152}, value: 83.56, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152}, by: measure, values: {intersection: 89.11, jaccard: 88.44, jaccard_k: 89.19, rbo: 89.42, spearman: 89.11}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k-resnet, method: expanded, metric: accuracy, setting: {features: resnet-152, measure: kendall}, value: 88.84, cite: *cite, tolerance: 0.6}
claims:
  - text: Weak supervision improves the classifier with every measure
    where: {method: expanded}
    beats: {method: plain}
notes:
  - A set that the paper lacks gets its thresholds by leave-one-out.
  - text: The lists have length 20 on MPEG-7.
    datasets: [mpeg7-asc, mpeg7-cfd]
  - text: ResNet-50 stands in for the paper's ResNet-152; its rows are scaled to length 30, which the SVM needs.
    datasets: [flowers17]
chosen:
  - where: these items
    datasets: [mpeg7-asc, mpeg7-cfd, flowers17, flowers17-resnet, corel5k, corel5k-resnet]
    methods: [expanded]
    note: The thresholds are those of the paper's table I, which it chose with the test labels.
  - where: training rows
    methods: [label-free]
    note: The measure and the threshold come from leave-one-out on the labelled fold.
  - where: published cells
    datasets: [flowers17]
    note: The paper gives neither the lists' length nor ACC's colours. 50 and 64 fit its Flowers17 ACC cells best.
quick:
  protocol: {first: 1}
