id: vsvr.few-labels
title: Few scores, and many photos that carry only privileged ratings
source: Shu 2021, chapter 4, which has no table of its own
work: privml's own studies
protocol: {name: holdout, repeats: 20}
datasets: oasis
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 400}}
vary: {labelled: [30, 60, 120, 240]}
methods:
  ridge:
    label: Ridge
    estimator: "sklearn.linear_model:RidgeCV"
    params: {alphas: [0.001, 0.01, 0.1, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 100000]}
  self-distilled:
    label: Self-distillation
    role: control
    estimator: DistilledRegressor
    params: {priv_share: 0}
    protocol: {unlabelled: keep}
  distilled:
    label: Distillation
    role: proposed
    estimator: DistilledRegressor
    protocol: {unlabelled: keep}
    twin: ridge
    against: self-distilled
  svr:
    label: SVR
    estimator: VSVRPlus
    params: {kappa: 1, priv_types: continuous, tol: 0.01}
    tune: {C: [0.03, 0.3, 1, 3]}
  ordinal:
    label: V-SVR+ with ordinal PI
    estimator: VSVRPlus
    params: {kappa: 1, priv_types: [ordinal, continuous], tol: 0.01}
    protocol: {unlabelled: keep}
    tune: {C: [0.3, 1], ordinal_weight: [0.01, 0.1]}
    twin: svr
    reconstruction: true
  oracle:
    label: KRR with PI at test time
    role: oracle
    estimator: PrivilegedSearch
    params: {privileged: false, methods: [ridge], emphasis: 2}
    protocol: {pi: oracle}
overrides:
  - {when: {dataset: rendered-photos, method: ordinal}, params: {priv_types: ordinal}}
  - {when: {dataset: rendered-photos, method: oracle}, params: {emphasis: 4}}
metrics: [srcc]
table: {rows: [method], columns: [dataset, labelled]}
axes: {labelled: {label: Scored photos}}
figures:
  - id: curves
    draw: curves
    caption: SRCC against the number of scored photos. The other training photos carry only PI.
    options:
      x: labelled
      log: true
      where: {method: [ridge, distilled, distilled-shuffled, svr, ordinal, oracle]}
notes:
  - Ridge, its teacher and its student choose their penalties by leave-one-out. SVR and V-SVR+ choose among four settings by three folds of the scored photos.
  - text: The ordinal PI is valence.
    datasets: [oasis]
chosen:
  - where: training rows
    methods: [ridge, self-distilled, distilled, oracle]
  - where: these items
    datasets: [oasis]
    note: Distillation's fixed settings, the grids and the oracle's weight on the PI come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 200}
  vary: {labelled: [30, 60]}
  # Loose fits differ between processors, and the baseline must not.
  methods:
    svr: {params: {tol: 1e-6}}
    ordinal: {params: {tol: 1e-6}}
