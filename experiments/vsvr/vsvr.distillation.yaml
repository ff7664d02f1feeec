id: vsvr.distillation
title: Generalised distillation on its authors' four tasks, with their learner
source: Lopez-Paz et al., Unifying distillation and privileged information, ICLR 2016, section 5
work: Lopez-Paz et al. 2016, distillation
caption: Accuracy in percent of logistic regression on the privileged information (the teacher), on the features, and on the features with the teacher's soft labels.
protocol: {name: fresh-draws, repeats: 100, train_rows: 200, test_rows: 10000}
datasets:
  - {name: planted-pi, key: clean-labels, label: Clean labels, options: {task: clean-labels, rows: 2}, papers_own: true}
  - {name: planted-pi, key: clean-features, label: Clean features, options: {task: clean-features, rows: 2}, papers_own: true}
  - {name: planted-pi, key: relevant-features, label: Relevant features, options: {task: relevant-features, rows: 2}, papers_own: true}
  - {name: planted-pi, key: largest-features, label: Sample-dependent features, options: {task: largest-features, rows: 2}, papers_own: true}
methods:
  teacher: {label: Privileged, role: oracle, estimator: RMSpropLogistic, protocol: {teacher: true}}
  regular: {label: Regular, estimator: RMSpropLogistic}
  distilled:
    label: Distilled
    role: proposed
    estimator: DistilledClassifier
    params: {student: {estimator: RMSpropLogistic}, imitation: 1, temperature: 1, priv_share: 1}
    twin: regular
metrics: [{id: accuracy, digits: 1}]
table: {rows: [dataset], columns: [method]}
# The paper prints whole numbers. A tolerance is that 0.5, plus three standard errors of the
# difference between two means of 100 draws, by the paper's own deviation (0 counts as 0.5).
published:
  - {dataset: clean-labels, method: teacher, metric: accuracy, value: 96, tolerance: 0.71, cite: &cite "Lopez-Paz et al. 2016, section 5"}
  - {dataset: clean-labels, method: regular, metric: accuracy, value: 88, tolerance: 0.92, cite: *cite}
  - {dataset: clean-labels, method: distilled, metric: accuracy, value: 95, tolerance: 0.92, cite: *cite}
  - {dataset: clean-features, method: teacher, metric: accuracy, value: 90, tolerance: 0.92, cite: *cite}
  - {dataset: clean-features, method: regular, metric: accuracy, value: 68, tolerance: 0.92, cite: *cite}
  - {dataset: clean-features, method: distilled, metric: accuracy, value: 70, tolerance: 0.92, cite: *cite}
  - {dataset: relevant-features, method: teacher, metric: accuracy, value: 98, tolerance: 0.71, cite: *cite}
  - {dataset: relevant-features, method: regular, metric: accuracy, value: 89, tolerance: 0.92, cite: *cite}
  - {dataset: relevant-features, method: distilled, metric: accuracy, value: 97, tolerance: 0.92, cite: *cite}
  - {dataset: largest-features, method: teacher, metric: accuracy, value: 96, tolerance: 1.35, cite: *cite}
  - {dataset: largest-features, method: regular, metric: accuracy, value: 55, tolerance: 1.77, cite: *cite}
  - {dataset: largest-features, method: distilled, metric: accuracy, value: 56, tolerance: 2.20, cite: *cite}
claims:
  - text: Distillation gains from clean labels and from relevant features
    where: {method: distilled, dataset: [clean-labels, relevant-features]}
    beats: {method: regular}
notes: Each draw has its own true weights. The learner is a softmax layer, trained by RMSprop for 1,000 epochs. All settings are those of the paper and its code.
chosen:
  - where: published cells
    datasets: [largest-features]
    note: The paper and its code give three forms of this task. This one, which the code has as a comment, fits the published figures.
quick:
  protocol: {repeats: 3, test_rows: 1000}
