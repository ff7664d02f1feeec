id: active.sensitivity
title: Retrieval as MODM's HSIC weight grows, in both readings of its abstract
caption: Retrieval as MODM's HSIC weight grows, in both readings of its abstract; each split is the mean of three rounds.
source: Li, Bu, Chen and Cai 2014, with a protocol modelled on He, Min, Cai and Zhou 2007
work: Li et al. 2014, MODM
protocol: {name: relevance-feedback, repeats: 10}
datasets: [coil20, corel1k, orl]
builtin: digits
vary: {dependence: [0, 0.25, 0.5, 0.75, 0.95]}
methods:
  modm-prior:
    label: MODM, HSIC in the prior
    estimator: MODM
    params: {reading: prior}
    reconstruction: true
  modm:
    label: MODM, HSIC in the criterion
    role: proposed
    estimator: MODM
    against: modm-prior
    reconstruction: true
overrides:
  - when: {dataset: corel1k}
    protocol: {standardize: true, smoothness: 0.001, ridge: 0.1}
    params: {smoothness: 0.001, ridge: 0.1}
metrics: {id: map, label: MAP, function: null, digits: 1}
table: {where: &mean {round: mean}, rows: [dataset, method], columns: dependence}
axes:
  dependence: {label: Weight}
figures:
  - id: weight
    draw: curves
    caption: MAP, as the mean of three rounds, against the HSIC weight. Weight 0 is LapRDD.
    options: {x: dependence, where: *mean}
claims:
  - text: HSIC in the criterion improves on LapRDD
    where: {method: modm, dependence: 0.75, round: mean}
    beats: {dependence: 0}
  - text: HSIC in the prior improves on LapRDD
    where: {method: modm-prior, dependence: 0.5, round: mean}
    beats: {dependence: 0}
notes:
  - Weight 0 is LapRDD in both readings. The default is 0.75 in the criterion.
chosen:
  - where: other data
    note: MODM's reading and weight come from sets that no table uses.
  - where: these items
    datasets: [coil20, corel1k]
    note: The smoothness and the ridge, which all selectors share, were fixed in trial runs on these sets.
quick:
  protocol: {repeats: 2, queries: 3, pool_rows: 150, shortlist: 50}
  vary: {dependence: [0, 0.5, 0.75]}
