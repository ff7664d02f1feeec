id: vsvr.forms
title: The three forms of privileged information, alone and together
source: Shu 2021, chapter 4, which has no table of its own
work: Shu 2021, privileged learning
protocol: {name: holdout, repeats: 20, test_size: 0.05}
datasets: {name: planted-pi, options: {task: three-forms}}
vary: {train_rows: [50, 100, 200]}
methods:
  svr:
    label: SVR
    estimator: "sklearn.svm:SVR"
    tune: &shared
      C: {low: 0.3, high: 30, log: true}
      gamma: [0.04, 0.12]
    candidates: 10
  krr:
    label: KRR
    estimator: KRR
    tune: {alpha: {low: 0.03, high: 3, log: true}, gamma: [0.04, 0.12]}
    candidates: 10
  continuous: &form
    label: Continuous PI (SVR+)
    estimator: VSVRPlus
    params: {epsilon: 0.1, gamma_priv: 0.1, tol: 0.01}
    protocol: {privileged: [continuous]}
    tune: *shared
    candidates: 10
    twin: svr
  ordinal:
    <<: *form
    label: Ordinal PI
    protocol: {privileged: [ordinal]}
    reconstruction: true
  binary:
    <<: *form
    label: Binary PI
    protocol: {privileged: [binary]}
    reconstruction: true
  all:
    <<: *form
    label: All three (V-SVR+)
    role: proposed
    protocol: {}
    against: [continuous, ordinal, binary]
    reconstruction: true
  oracle:
    label: SVR with PI at test time
    role: oracle
    estimator: "sklearn.svm:SVR"
    protocol: {pi: oracle, standardize: true}
    tune: *shared
    candidates: 10
metrics: [rmse]
table: {rows: [method], columns: [train_rows]}
axes: {train_rows: {label: Training rows}}
figures:
  - id: curves
    draw: curves
    caption: Test error against the number of training rows.
    options: {x: train_rows, where: {method: [svr, continuous, ordinal, binary, all, all-shuffled]}}
claims:
  - text: Each form of PI improves on SVR
    where: {method: [continuous, ordinal, binary]}
    beats: {method: svr}
  - text: V-SVR+ improves on SVR
    where: {method: all}
    beats: {method: svr}
notes:
  - Every method tunes its regularisation and kernel width over ten settings, by three folds of the training rows.
  - text: Errors are against the noisy target, so no model without PI at test time can go below 1.
    datasets: [planted-pi]
chosen:
  - where: these items
    datasets: [planted-pi]
    note: The ranges and the fixed settings come from trial runs on this task.
quick:
  protocol: {repeats: 2}
  vary: {train_rows: [40, 80]}
  # Loose fits differ between processors, and the baseline must not.
  methods:
    continuous: {params: {tol: 1e-6}}
    ordinal: {params: {tol: 1e-6}}
    binary: {params: {tol: 1e-6}}
    all: {params: {tol: 1e-6}}
