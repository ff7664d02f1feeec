id: weak.table2
title: Weak supervision beside supervised and semi-supervised classifiers, 10% labelled
source: Presotto et al. 2020, table VI
work: Presotto et al. 2020, weak supervision
caption: >-
  Weak supervision (WS) beside supervised and semi-supervised classifiers, with a tenth of the items
  labelled; a column marked stand-in has other features than the paper's.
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
methods:
  knn: {label: kNN, estimator: NeighbourVote}
  opf: {label: OPF, estimator: OPFClassifier}
  svm: {label: SVM, estimator: QuadraticSVM}
  spreading: {label: Label Spreading, estimator: LabelSpreading}
  lds: {label: LDS-GNN, estimator: LDSGNN, sensitive: true}
  pseudo-label: {label: Pseudo-Label, estimator: PseudoLabel, sensitive: true}
  ws-knn: {label: WS-kNN, role: proposed, estimator: RankExpansion, params: {classifier: {estimator: NeighbourVote}}, against: knn}
  ws-opf: {label: WS-OPF, role: proposed, estimator: RankExpansion, params: {classifier: {estimator: OPFClassifier}}, against: opf}
  ws-svm: {label: WS-SVM, role: proposed, estimator: RankExpansion, params: {classifier: {estimator: QuadraticSVM}}, against: svm}
  ws-lds: {label: WS-LDS, role: proposed, estimator: RankExpansion, params: {classifier: {estimator: LDSGNN}}, against: lds, sensitive: true}
overrides:
  # The paper also scores the copies of labelled items.
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, flowers17, flowers17-resnet, corel5k, corel5k-resnet]}, protocol: {score_copies: true}}
  - {when: {features: resnet-50}, protocol: {length: 30}}
  - {when: {dataset: mnist}, protocol: {length: 30, first: 2}}
  - {when: {dataset: mnist, method: [lds, ws-lds]}, skip: true}
  - {when: {dataset: [mpeg7-asc, mpeg7-cfd, mpeg7], method: [ws-knn, ws-opf, ws-svm, ws-lds]}, params: {k: 20}}
  # The measure that is best in the paper's tables II to V, with its threshold from table I.
  - {when: {dataset: [mpeg7-asc, mpeg7], method: ws-knn}, params: {measure: jaccard_k, threshold: 0.4}}
  - {when: {dataset: [mpeg7-asc, mpeg7], method: ws-opf}, params: {measure: rbo, threshold: 0.35}}
  - {when: {dataset: [mpeg7-asc, mpeg7], method: ws-svm}, params: {measure: jaccard_k, threshold: 0.4}}
  - {when: {dataset: [mpeg7-asc, mpeg7], method: ws-lds}, params: {measure: intersection, threshold: 0.7}}
  - {when: {dataset: mpeg7-cfd, method: ws-knn}, params: {measure: kendall, threshold: 0.55}}
  - {when: {dataset: mpeg7-cfd, method: ws-opf}, params: {measure: kendall, threshold: 0.55}}
  - {when: {dataset: mpeg7-cfd, method: ws-svm}, params: {measure: kendall, threshold: 0.55}}
  - {when: {dataset: mpeg7-cfd, method: ws-lds}, params: {measure: spearman, threshold: 0.6}}
  - {when: {dataset: flowers17, features: acc, method: ws-knn}, params: {measure: spearman, threshold: 0.5}}
  - {when: {dataset: flowers17, features: acc, method: ws-opf}, params: {measure: kendall, threshold: 0.5}}
  - {when: {dataset: flowers17, features: acc, method: ws-svm}, params: {measure: intersection, threshold: 0.15}}
  - {when: {dataset: flowers17, features: acc, method: ws-lds}, params: {measure: kendall, threshold: 0.5}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], method: ws-knn}, params: {measure: rbo, threshold: 0.2}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], method: ws-opf}, params: {measure: rbo, threshold: 0.2}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], method: ws-svm}, params: {measure: rbo, threshold: 0.2}}
  - {when: {dataset: [flowers17, flowers17-resnet], features: [resnet-50, resnet-152], method: ws-lds}, params: {measure: rbo, threshold: 0.2}}
  - {when: {dataset: corel5k, method: ws-knn}, params: {measure: rbo, threshold: 0.3}}
  - {when: {dataset: corel5k, method: ws-opf}, params: {measure: jaccard_k, threshold: 0.3}}
  - {when: {dataset: corel5k, method: ws-svm}, params: {measure: jaccard_k, threshold: 0.3}}
  - {when: {dataset: corel5k, method: ws-lds}, params: {measure: rbo, threshold: 0.3}}
  - {when: {dataset: corel5k-resnet, method: ws-knn}, params: {measure: rbo, threshold: 0.15}}
  - {when: {dataset: corel5k-resnet, method: ws-opf}, params: {measure: rbo, threshold: 0.15}}
  - {when: {dataset: corel5k-resnet, method: ws-svm}, params: {measure: kendall, threshold: 0.5}}
  - {when: {dataset: corel5k-resnet, method: ws-lds}, params: {measure: rbo, threshold: 0.15}}
  - {when: {dataset: mnist, method: [ws-knn, ws-opf, ws-svm]}, params: {measure: rbo, threshold: 0.05}}
metrics: [accuracy]
table: {rows: [method], columns: [dataset, features], spread: false, mean: true}
axes:
  dataset:
    names: {mpeg7-asc: MPEG-7, mpeg7-cfd: MPEG-7, flowers17: Flowers17, flowers17-resnet: Flowers17, corel5k: Corel5k, corel5k-resnet: Corel5k, mnist: MNIST}
  features:
    names: {asc: ASC, cfd: CFD, acc: ACC, resnet-152: ResNet-152, resnet-50: ResNet-50 (stand-in), pixels: Pixels}
  measure:
    names: {intersection: Intersection, jaccard: Jaccard, jaccard_k: Jaccard-k, kendall: Kendall, rbo: RBO, spearman: Spearman}
published:
  - {dataset: mpeg7-asc, method: knn, metric: accuracy, setting: {features: asc}, by: method, values: {knn: 13.92, opf: 82.95, svm: 83.12}, cite: &cite "Presotto et al., table VI", tolerance: 0.05}
  - {dataset: mpeg7-asc, method: spreading, metric: accuracy, setting: {features: asc}, by: method, values: {spreading: 84.94, lds: 2.55, pseudo-label: 20.26}, cite: *cite}
  - {dataset: mpeg7-asc, method: ws-knn, metric: accuracy, setting: {features: asc}, by: method, values: {ws-knn: 74.64, ws-opf: 86.75, ws-svm: 87.15}, cite: *cite, tolerance: 0.25}
  - {dataset: mpeg7-asc, method: ws-lds, metric: accuracy, setting: {features: asc}, value: 5.1, cite: *cite}
  - {dataset: mpeg7-cfd, method: knn, metric: accuracy, setting: {features: cfd}, by: method, values: {knn: 12.39, opf: 67.75, svm: 68.56}, cite: *cite, tolerance: 0.05}
  - {dataset: mpeg7-cfd, method: spreading, metric: accuracy, setting: {features: cfd}, by: method, values: {spreading: 71.90, lds: 5.14, pseudo-label: 19.39}, cite: *cite}
  - {dataset: mpeg7-cfd, method: ws-knn, metric: accuracy, setting: {features: cfd}, by: method, values: {ws-knn: 66.67, ws-opf: 82.63, ws-svm: 84.44}, cite: *cite, tolerance: 0.6}
  - {dataset: mpeg7-cfd, method: ws-lds, metric: accuracy, setting: {features: cfd}, value: 17.81, cite: *cite}
  - {dataset: flowers17, method: knn, metric: accuracy, setting: {features: acc}, by: method, values: {knn: 28.47, opf: 30.54, svm: 37.5}, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17, method: spreading, metric: accuracy, setting: {features: acc}, by: method, values: {spreading: 33.37, lds: 28.69, pseudo-label: 28.8}, cite: *cite}
  - {dataset: flowers17, method: ws-knn, metric: accuracy, setting: {features: acc}, by: method, values: {ws-knn: 32.98, ws-svm: 37.75}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17, method: ws-opf, metric: accuracy, setting: {features: acc}, by: method, values: {ws-opf: 32.12}, cite: *cite, tolerance: 0.6}
  - {dataset: flowers17, method: ws-lds, metric: accuracy, setting: {features: acc}, value: 46.03, cite: *cite}
  - {dataset: flowers17-resnet, method: knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {knn: 63.67, opf: 71.77, svm: 80.65}, cite: *cite, tolerance: 0.05}
  - {dataset: flowers17-resnet, method: spreading, metric: accuracy, setting: {features: resnet-152}, by: method, values: {spreading: 72.65, lds: 55.69, pseudo-label: 80.89}, cite: *cite}
  - {dataset: flowers17-resnet, method: ws-knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {ws-knn: 80.02, ws-opf: 81.09, ws-svm: 84.06}, cite: *cite, tolerance: 0.25}
  - {dataset: flowers17-resnet, method: ws-lds, metric: accuracy, setting: {features: resnet-152}, value: 85.86, cite: *cite}
  - {dataset: corel5k, method: knn, metric: accuracy, setting: {features: acc}, by: method, values: {knn: 34.05, opf: 40.21, svm: 45.27}, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k, method: spreading, metric: accuracy, setting: {features: acc}, by: method, values: {spreading: 46.52, lds: 24.66, pseudo-label: 32.52}, cite: *cite}
  - {dataset: corel5k, method: ws-knn, metric: accuracy, setting: {features: acc}, by: method, values: {ws-knn: 40.04, ws-opf: 41.92, ws-svm: 45.6}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k, method: ws-lds, metric: accuracy, setting: {features: acc}, value: 46.32, cite: *cite}
  - {dataset: corel5k-resnet, method: knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {knn: 76.8, opf: 83.56, svm: 88.33}, cite: *cite, tolerance: 0.05}
  - {dataset: corel5k-resnet, method: spreading, metric: accuracy, setting: {features: resnet-152}, by: method, values: {spreading: 82.32, lds: 60.01, pseudo-label: 87.35}, cite: *cite}
  - {dataset: corel5k-resnet, method: ws-knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {ws-knn: 89.01, ws-opf: 89.42}, cite: *cite, tolerance: 0.25}
  - {dataset: corel5k-resnet, method: ws-svm, metric: accuracy, setting: {features: resnet-152}, by: method, values: {ws-svm: 91.22}, cite: *cite, tolerance: 0.6}
  - {dataset: corel5k-resnet, method: ws-lds, metric: accuracy, setting: {features: resnet-152}, value: 88.8, cite: *cite}
  - {dataset: mnist, method: knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {knn: 89.04, opf: 88.71, svm: 84.89}, cite: *cite}
  - {dataset: mnist, method: spreading, metric: accuracy, setting: {features: resnet-152}, by: method, values: {spreading: 70.08, pseudo-label: 92.21}, cite: *cite}
  - {dataset: mnist, method: ws-knn, metric: accuracy, setting: {features: resnet-152}, by: method, values: {ws-knn: 89.81, ws-opf: 89.37, ws-svm: 86.96}, cite: *cite}
claims:
  - text: WS-SVM beats Label Spreading, LDS-GNN and Pseudo-Label
    where: {method: ws-svm}
    beats: [{method: spreading}, {method: lds}, {method: pseudo-label}]
notes:
  - Label Spreading, LDS-GNN and Pseudo-Label are not matched with the paper's cells. The first is scored on unlabelled items only and links each item to its 50 nearest; the other two are reconstructions.
  - A set that the paper lacks gets its measures and thresholds by leave-one-out.
  - text: ResNet-50 stands in for the paper's ResNet-152; its rows are scaled to length 30, which the SVM needs.
    datasets: [flowers17]
  - text: On MNIST, 64 principal components of the pixels stand in for ResNet-152, at length 30.
    datasets: [mnist]
chosen:
  - where: these items
    datasets: [mpeg7-asc, mpeg7-cfd, flowers17, flowers17-resnet, corel5k, corel5k-resnet, mnist]
    methods: [ws-knn, ws-opf, ws-svm, ws-lds]
    note: Each has the measure and the threshold that are best in the paper, which chose both with the test labels. weak.label-free has the figures without them.
  - where: published cells
    datasets: [flowers17]
    note: The paper gives neither the lists' length nor ACC's colours. 50 and 64 fit its Flowers17 ACC cells best.
quick:
  protocol: {first: 1}
  datasets:
    - {name: flowers17, features: acc}
    - {name: mnist, label: MNIST (64 components), options: {components: 64, rows: 2000}}
