# What `privml compare` runs. The command adds the data, the task and the metric.
id: compare
protocol: {name: method-choice, test_size: 0.2, unlabelled: keep}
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
    params: {privileged: false, methods: [ridge], tol: 0.01}
    protocol: {pi: oracle}
    against: plain
# Only this pair of tests decides, so trying several methods cannot inflate the verdict.
paired: {method: privileged, family: chosen}
table:
  - {rows: [family], columns: [method], bold: false}
  - {title: Minus the plain twin, rows: [family], columns: [method], show: difference}
  - {show: verdicts}
axes:
  family:
    label: Method
    names:
      ridge: KRR+ (twin KRR)
      distillation: Distillation (twin KRR)
      weighting: PI-derived weights (twin KRR)
      chosen: Best on the training rows
  train_rows: {label: Training rows}
