id: active.retrieval
title: Image retrieval after rounds of relevance feedback, by selector
source: Li, Bu, Chen and Cai 2014, with a protocol modelled on He, Min, Cai and Zhou 2007
work: Li et al. 2014, MODM
protocol: {name: relevance-feedback, repeats: 10}
datasets: [coil20, corel1k, orl]
builtin: digits
methods:
  none: {label: No feedback, role: control, estimator: TopRanked, protocol: {batch: 0}}
  random: {label: Random, estimator: RandomSelector, against: laprdd}
  top: {label: Top 10, estimator: TopRanked, against: &rivals [random, laprdd]}
  svm-active: {label: SVM-active, estimator: SVMActive, against: *rivals}
  a-optimal: {label: A-optimal, estimator: AOptimal, against: *rivals}
  d-optimal: {label: D-optimal, estimator: DOptimal, against: *rivals}
  e-optimal: {label: E-optimal, estimator: EOptimal, against: *rivals}
  g-optimal: {label: G-optimal, estimator: GOptimal, against: *rivals}
  ted: {label: I-optimal (TED), estimator: TED, against: *rivals}
  maed: {label: MAED, estimator: MAED, against: *rivals}
  lod: {label: LOD, estimator: LOD, against: *rivals}
  lapgod: {label: LapGOD, estimator: LapGOD, against: *rivals}
  claprid: {label: CLapRID, estimator: CLapRID, against: *rivals, reconstruction: true}
  hod: {label: HOD, estimator: HOD, against: *rivals, reconstruction: true}
  laprdd: {label: LapRDD, estimator: LapRDD, against: random}
  modm-prior:
    label: MODM, HSIC in the prior
    estimator: MODM
    params: {reading: prior, dependence: 0.5}
    against: *rivals
    reconstruction: true
  modm-linear:
    label: MODM, linear
    estimator: MODM
    params: {kernel: linear}
    against: *rivals
    reconstruction: true
  modm: {label: MODM, role: proposed, estimator: MODM, against: *rivals, reconstruction: true}
overrides:
  - when: {dataset: corel1k}
    protocol: {standardize: true, smoothness: 0.001, ridge: 0.1}
  - when: {dataset: corel1k, method: [a-optimal, d-optimal, e-optimal, g-optimal, ted]}
    params: {ridge: 0.1}
  - when: {dataset: corel1k, method: [lod, lapgod, claprid, hod, laprdd, modm-prior, modm-linear, modm]}
    params: {smoothness: 0.001, ridge: 0.1}
metrics:
  - {id: map, label: MAP, function: null, digits: 1}
  - {id: precision, label: Precision, better: higher, function: null, percent: true, digits: 1}
table:
  - {where: {metric: map, round: [1, 2, 3]}, columns: [dataset, round], spread: false, controls: true}
  - {title: Mean of the rounds, where: {metric: map, round: mean}, columns: dataset, evidence: true}
  - {where: {metric: precision, scope: [10, 20, 30], round: [1, 2, 3]}, panels: dataset, columns: [scope, round], spread: false, evidence: true}
axes:
  round: {names: {1: Round 1, 2: Round 2, 3: Round 3}}
figures:
  - id: precision-scope
    draw: curves
    caption: Precision among the best-ranked images after one round of feedback and after two. In round 1, SVM-active is Top 10.
    options:
      x: scope
      panels: [round, dataset]
      where: {metric: precision, round: [1, 2], method: [none, random, top, svm-active, ted, lod, laprdd, modm]}
claims:
  - text: MODM beats Laplacian D-optimal design
    where: {method: modm, metric: map, round: mean}
    beats: {method: laprdd}
  - text: MODM beats random selection
    where: {method: modm, metric: map, round: mean}
    beats: {method: random}
  - text: MODM beats the other selectors
    where: {method: modm, metric: map, round: mean}
    beats: [{method: top}, {method: svm-active}, {method: a-optimal}, {method: d-optimal}, {method: e-optimal},
            {method: g-optimal}, {method: ted}, {method: maed}, {method: lod}, {method: lapgod}, {method: claprid}, {method: hod}]
notes:
  - Every selector feeds the same learner, Laplacian least squares with an RBF kernel. Labelled images stay in the ranking. MAP is not interpolated. Precision at scope 10 is P@10.
  - Given the images the splits are independent, so the tests speak of these images only.
  - The paper's databases, settings and figures are unknown.
chosen:
  - where: other data
    note: MODM's reading and weight come from sets that no table uses.
  - where: these items
    datasets: [coil20, corel1k]
    note: The smoothness and the ridge, which all selectors share, were fixed in trial runs on these sets.
quick:
  protocol: {repeats: 2, queries: 2, pool_rows: 150, shortlist: 50, scopes: [10, 20, 30]}
