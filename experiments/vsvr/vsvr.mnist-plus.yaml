id: vsvr.mnist-plus
title: SVM+ on fives and eights with poetic descriptions
source: Li et al., Fast algorithms for linear and kernel SVM+, CVPR 2016, tables 1 and 2
work: Li et al. 2016, SVM+
caption: Accuracy in percent on fives and eights, from 100 training images whose descriptions are privileged information.
protocol: {name: holdout, repeats: 5}   # only the shuffled controls differ between repeats
datasets: [mnist-plus]
builtin: digits-plus
methods:
  svm:
    label: SVM
    estimator: "sklearn.svm:SVC"
    vary: &kernels {kernel: [linear, rbf]}
    tune: {C: &costs [1, 10, 0.1, 100, 0.01]}   # a tie goes to the first
  svm-plus:
    label: SVM+
    role: proposed
    estimator: SVMPlus
    params: {kappa: .inf, standardize_priv: false}
    vary: *kernels
    tune: &both {C: *costs, reg_priv: [1, 0.1, 10, 0.01, 100, 0.001, 0.0001]}
    twin: svm
  second-slack:
    label: SVM+ with privml's defaults
    estimator: SVMPlus
    vary: *kernels
    tune: *both
    twin: svm
  logistic:
    label: Logistic regression
    estimator: "sklearn.linear_model:LogisticRegression"
    params: {max_iter: 1000}
    protocol: {standardize: true}
    tune: {C: &weak [0.0001, 0.001, 0.01, 0.1, 1, 10]}
  distillation:
    label: Distillation
    estimator: DistilledClassifier
    params: {student: {estimator: "sklearn.linear_model:LogisticRegression", params: {max_iter: 1000}}}
    protocol: {standardize: true}
    tune: {student__C: *weak}
    twin: logistic
  krr:
    label: KRR
    estimator: PrivilegedSearch
    params: {privileged: false, methods: [ridge], task: classification}
  krr-plus:
    label: KRR+
    estimator: PrivilegedSearch
    params: {methods: [ridge], task: classification}
    twin: krr
overrides:
  - {when: {method: svm-plus, kernel: linear}, params: {kernel_priv: linear}}
  # The authors' widths: 1 over the mean squared distance between training rows.
  - {when: {dataset: mnist-plus, method: [svm, svm-plus, second-slack]}, params: {gamma: 13.127398}}
  - {when: {dataset: mnist-plus, method: svm-plus}, params: {gamma_priv: 20.815447}}
metrics: [accuracy]
table:
  - {rows: [method], columns: [dataset, kernel], where: {kernel: [linear, rbf]}, spread: false, reported: false}
  - {title: Methods that the paper lacks, rows: [method], columns: [dataset], where: {kernel: null}, spread: false}
axes:
  kernel: {label: Kernel, names: {linear: Linear, rbf: Gaussian}}
published:   # a test image is 0.054 points, so the tolerance allows one to differ
  - {dataset: mnist-plus, method: svm, metric: accuracy, by: kernel, values: {linear: 81.73, rbf: 92.34}, tolerance: 0.1, cite: &li "Li et al. 2016, tables 1 and 2"}
  - {dataset: mnist-plus, method: svm-plus, metric: accuracy, by: kernel, values: {linear: 84.35, rbf: 93.14}, tolerance: 0.1, cite: *li}
  - {dataset: mnist-plus, method: their-variant, label: "Their faster variants of SVM+", metric: accuracy, by: kernel, values: {linear: 84.62, rbf: 93.15}, cite: *li}
claims:
  - text: SVM+ is more accurate than the SVM
    where: {method: svm-plus}
    beats: {method: svm}
notes:
  - SVM+ is Vapnik and Vashist's, on the PI as it is. privml's defaults add a second slack, standardise the PI and give it a Gaussian kernel.
  - text: The Gaussian kernels are those of the authors' code. It has no linear experiment, so the linear column takes the same scaling.
    datasets: [mnist-plus]
chosen:
  - where: training rows
    note: KRR and KRR+ tune by folds of the training images, and the others on the validation images.
quick:
  protocol: {repeats: 1}
