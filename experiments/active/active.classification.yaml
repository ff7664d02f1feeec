id: active.classification
title: Accuracy against the labelling budget, from a cold start
source: the selectors of Li, Bu, Chen and Cai 2014, in a protocol of our own
work: privml's own studies
protocol: {name: cold-start, repeats: 10, budgets: [10, 20, 50, 100]}
datasets: [coil20, corel1k, orl]
builtin: digits
methods:
  random: {label: Random, estimator: RandomSelector}
  a-optimal: {label: A-optimal, estimator: AOptimal, against: random}
  d-optimal: {label: D-optimal, estimator: DOptimal, against: random}
  e-optimal: {label: E-optimal, estimator: EOptimal, against: random}
  g-optimal: {label: G-optimal, estimator: GOptimal, against: random}
  ted: {label: I-optimal (TED), estimator: TED, against: random}
  maed: {label: MAED, estimator: MAED, against: random}
  lod: {label: LOD, estimator: LOD, against: random}
  lapgod: {label: LapGOD, estimator: LapGOD, against: random}
  claprid: {label: CLapRID, estimator: CLapRID, against: random, reconstruction: true}
  hod: {label: HOD, estimator: HOD, against: random, reconstruction: true}
  laprdd: {label: LapRDD, estimator: LapRDD, against: random}
  modm: {label: MODM, estimator: MODM, against: random, reconstruction: true}
  graph-ted: {label: GraphTED, role: proposed, estimator: GraphTED, against: random}
overrides:
  - {when: {dataset: corel1k}, protocol: {standardize: true}}
metrics: {id: accuracy, digits: 1}
table: {columns: [dataset, budget], spread: false}
axes:
  budget: {label: Labels, names: {mean: Mean}}
figures:
  - id: budget
    draw: curves
    caption: Accuracy of logistic regression against the number of labels.
    options:
      x: budget
      log: true
      where: {budget: [10, 20, 50, 100], method: [random, d-optimal, ted, lod, laprdd, modm, graph-ted]}
notes:
  - GraphTED is privml's own design.
chosen:
  - where: other data
    note: Every selector has its default settings.
  - where: these items
    datasets: [coil20]
    methods: [graph-ted]
    note: GraphTED got its kernel term after its graph alone had done poorly on COIL-20.
quick:
  protocol: {repeats: 2, pool_rows: 150, budgets: [10, 20]}
