id: weak.label-free
title: Accuracy when no test label chooses anything, 10% labelled
source: Presotto et al. 2020, with its folds
work: privml's own studies
protocol: few-labels
datasets:
  - mpeg7-asc
  - mpeg7-cfd
  - {name: flowers17, features: [acc, resnet-50]}
  - flowers17-resnet
  - {name: corel5k, features: acc}
  - corel5k-resnet
  - {name: mnist, label: MNIST (64 components), options: {components: 64}}
builtin: digits
vary: {imbalance: [1, 10]}
methods:
  knn: {label: kNN, estimator: NeighbourVote}
  opf: {label: OPF, estimator: OPFClassifier}
  svm: {label: SVM, estimator: QuadraticSVM}
  trees: {label: Extra trees, estimator: "sklearn.ensemble:ExtraTreesClassifier", params: {n_estimators: 300}}
  ws-knn: {label: WS-kNN, estimator: RankExpansion, params: {classifier: {estimator: NeighbourVote}}}
  ws-opf: {label: WS-OPF, estimator: RankExpansion, params: {classifier: {estimator: OPFClassifier}}}
  ws-svm: {label: WS-SVM, estimator: RankExpansion, params: {classifier: {estimator: QuadraticSVM}}}
  ws-opf-coverage: {label: "WS-OPF, most items added", estimator: RankExpansion, params: {threshold: max-coverage}}
  laplace: {label: Laplace learning, estimator: LaplaceLearning}
  poisson: {label: Poisson learning, estimator: PoissonLearning}
  committee: {label: Self-training committee, role: proposed, estimator: SelfTrainingCommittee, against: ws-svm, sensitive: true}
overrides:
  - {when: {features: resnet-50}, protocol: {length: 30}}
  - {when: {dataset: mnist}, protocol: {length: 30, first: 2}}
  - {when: {dataset: mnist, imbalance: 10}, skip: true}
  - {when: {dataset: mnist, method: ws-opf-coverage}, skip: true}
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, mpeg7], method: [ws-knn, ws-opf, ws-svm, ws-opf-coverage]}, params: {k: 20}}
metrics: [accuracy]
table: {rows: [method], columns: [imbalance, dataset, features], reported: false}
axes:
  dataset:
    names: {mpeg7-asc: MPEG-7, mpeg7-cfd: MPEG-7, flowers17: Flowers17, flowers17-resnet: Flowers17, corel5k: Corel5k, corel5k-resnet: Corel5k, mnist: MNIST}
  features:
    names: {asc: ASC, cfd: CFD, acc: ACC, resnet-152: ResNet-152, resnet-50: ResNet-50 (stand-in), pixels: Pixels}
  imbalance: {names: {"1": All items, "10": Unbalanced classes}}
published:
  - {dataset: flowers17, method: paper, label: "The paper's best of OPF, kNN and SVM", metric: accuracy, setting: {features: acc, imbalance: 1}, value: 37.75, cite: &cite "Presotto et al., table VI, chosen with the test labels"}
  - {dataset: flowers17-resnet, method: paper, label: "The paper's best of OPF, kNN and SVM", metric: accuracy, setting: {features: resnet-152, imbalance: 1}, value: 84.06, cite: *cite}
notes:
  - The committee is privml's own method.
  - For unbalanced classes, each class keeps between all and a tenth of its unlabelled items, while the labelled fold stays whole and so hides the classes' sizes.
  - text: ResNet-50 stands in for the paper's ResNet-152; its rows are scaled to length 30, which the SVM needs.
    datasets: [flowers17]
  - text: On MNIST, 64 principal components of the pixels stand in for ResNet-152, at length 30.
    datasets: [mnist]
chosen:
  - where: training rows
    methods: [ws-knn, ws-opf, ws-svm, ws-opf-coverage]
    note: The measure and the threshold come from the labelled fold.
  - where: these items
    datasets: [mnist, digits]
    methods: [committee]
    note: The sets on which its constants were fixed include Digits and 2,500 of MNIST's digits.
  - where: these items
    datasets: [flowers17]
    methods: [committee]
    note: How firmly it holds to its estimated class sizes was set on pools of Digits, COIL-20, Corel-1k and Flowers17 ResNet-50. Its other constants were fixed before it first ran on Flowers17.
  - where: published cells
    datasets: [flowers17]
    note: The paper gives neither the lists' length nor ACC's colours. 50 and 64 fit its Flowers17 ACC cells best.
quick:
  protocol: {first: 1}
  datasets: [{name: flowers17, features: acc}]
  methods: {knn: null, opf: null, svm: null, trees: null, ws-knn: null}
