id: vsvr.kinds
title: Which method gains from which kind of privileged information
source: Shu 2021, chapter 4, which has no table of its own
work: privml's own studies
protocol: {name: method-choice, repeats: 20, test_size: 0.05, train_rows: 150}
datasets:
  - {name: planted-pi, key: label-noise, label: Label noise, options: {task: label-noise}}
  - {name: planted-pi, key: noise-level, label: Noise level, options: {task: noise-level}}
  - {name: planted-pi, key: clean-target, label: Clean target, options: {task: clean-target}}
  - {name: mackey-glass, options: {noise: 0.05}}
  - diabetes
methods:
  plain:
    label: Without PI
    estimator: PrivilegedSearch
    params: {privileged: false, tol: 0.01}
  privileged:
    label: With PI
    role: proposed
    estimator: PrivilegedSearch
    params: {tol: 0.01}
    twin: plain
  privileged-shuffled:
    label: Shuffled PI
    role: control
    estimator: PrivilegedSearch
    params: {tol: 0.01}
    protocol: {pi: shuffled}
  oracle:
    label: PI at test time
    role: oracle
    estimator: PrivilegedSearch
    params: {privileged: false, methods: [ridge], emphasis: 1, tol: 0.01}
    protocol: {pi: oracle}
overrides:
  - {when: {method: oracle, dataset: [mackey-glass, diabetes]}, params: {emphasis: 0}}
  - {when: {dataset: diabetes}, protocol: {test_size: 0.25}}
metrics: [{id: r2, percent: true, digits: 1}]
table:
  - {title: Gain over the plain twin, rows: [dataset], columns: [family], where: {method: privileged}, show: gain}
  - {title: The method that is best on the training rows, rows: [dataset], columns: [method], where: {family: chosen}, controls: true, bold: false}
axes:
  family:
    label: Method
    names:
      ridge: KRR+
      support-vectors: V-SVR+
      distillation: Distillation
      weighting: PI-derived weights
      chosen: Best on the training rows
notes:
  - Each split trains on 150 rows. The twin of V-SVR+ is SVR, and that of the others is kernel ridge regression.
  - text: Mackey-Glass is observed with noise of deviation 0.05.
    datasets: [mackey-glass]
chosen:
  - where: training rows
  - where: these items
    methods: [oracle]
    note: The oracle's weight on the PI is set for each task.
quick:
  protocol: {repeats: 2, train_rows: 60}
  # Loose fits differ between processors, and the baseline must not.
  methods:
    plain: {params: {tol: 1e-6}}
    privileged: {params: {tol: 1e-6}}
    privileged-shuffled: {params: {tol: 1e-6}}
