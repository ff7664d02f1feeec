id: vsvr.classes
extends: vsvr.kinds
title: SVM+ and distillation on the four tasks of Lopez-Paz et al.
source: Lopez-Paz et al., Unifying distillation and privileged information, ICLR 2016
protocol: {train_rows: 200}
datasets:
  - {name: planted-pi, key: clean-labels, label: Clean labels, options: {task: clean-labels}}
  - {name: planted-pi, key: clean-features, label: Clean features, options: {task: clean-features}}
  - name: planted-pi
    key: relevant-features
    label: Relevant features
    options: {task: relevant-features}
  - name: planted-pi
    key: varying-features
    label: Varying features
    options: {task: varying-features}
methods:
  plain: {params: {task: classification}}
  privileged: {params: {task: classification}}
  privileged-shuffled: {params: {task: classification}}
  oracle: {params: {task: classification}}
overrides:
  - {when: {method: oracle, dataset: [clean-features, varying-features]}, params: {emphasis: 0}}
  - {when: {method: oracle, dataset: relevant-features}, params: {emphasis: 3}}
metrics: [{id: accuracy, digits: 1}]
axes: {family: {names: {support-vectors: SVM+}}}
notes:
  - Each split trains on 200 rows. The twin of SVM+ is the SVM. The others fit class indicators by kernel ridge regression, and the oracle sees the features beside the PI. vsvr.distillation has the authors' own learner and teacher.
