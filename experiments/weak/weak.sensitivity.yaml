id: weak.sensitivity
title: Accuracy against the RBO threshold, 10% labelled
source: Presotto et al. 2020, figure 5
work: Presotto et al. 2020, weak supervision
protocol: few-labels
datasets: [{name: flowers17, features: resnet-50}, flowers17-resnet]
builtin: digits
vary: {threshold: [0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 1.0]}
methods:
  ws-knn: {label: WS-kNN, estimator: RankExpansion, params: {classifier: {estimator: NeighbourVote}, measure: rbo}}
  ws-opf: {label: WS-OPF, estimator: RankExpansion, params: {classifier: {estimator: OPFClassifier}, measure: rbo}}
  ws-svm: {label: WS-SVM, estimator: RankExpansion, params: {classifier: {estimator: QuadraticSVM}, measure: rbo}}
overrides:
  - {when: {features: resnet-50}, protocol: {length: 30}}
metrics: [accuracy]
table: {rows: [threshold], columns: [dataset, features, method], bold: false}
axes:
  features: {names: {resnet-152: ResNet-152, resnet-50: ResNet-50 (stand-in), pixels: Pixels}}
figures:
  - id: accuracy
    draw: curves
    caption: Accuracy against the threshold. At 1 nothing is added, which gives the plain classifier.
    options: {x: threshold, panels: [dataset, features]}
notes:
  - text: ResNet-50 stands in for the paper's ResNet-152; its rows are scaled to length 30, which the SVM needs.
    datasets: [flowers17]
chosen:
  - where: published cells
    datasets: [flowers17]
    note: The paper gives neither the lists' length nor ACC's colours. 50 and 64 fit its Flowers17 ACC cells best.
quick:
  protocol: {first: 1}
  vary: {threshold: [0.1, 1.0]}
