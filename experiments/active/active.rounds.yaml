id: active.rounds
title: Accuracy over six rounds of labelling
source: a protocol of our own, with the MODM of Li, Bu, Chen and Cai 2014
work: privml's own studies
protocol: {name: labelling-rounds, repeats: 4}
datasets: [coil20, corel1k, orl]
builtin: digits
methods:
  random: {label: Random, estimator: RandomSelector, sensitive: true}
  margin: {label: Margin sampling, estimator: MarginSampling, against: random, sensitive: true}
  modm: {label: MODM, estimator: MODM, against: random, reconstruction: true, sensitive: true}
  graph-ted: {label: GraphTED, estimator: GraphTED, against: random, sensitive: true}
  margin-ted: {label: MarginTED, role: proposed, estimator: MarginTED, against: random, sensitive: true}
overrides:
  - {when: {dataset: corel1k}, protocol: {standardize: true}}
metrics: {id: accuracy, digits: 1}
table: {rows: [dataset, method], columns: [labels], panels: [learner], spread: false}
axes:
  labels: {label: Labels}
  learner: {names: {same: The same learner for all, best: Each selector's best learner}}
figures:
  - id: accuracy
    draw: curves
    caption: Accuracy after each round, with the same learner for every selector and with each one's best.
    options: {x: labels, panels: [learner, dataset]}
notes:
  - MarginTED and margin sampling read the labels so far, and the others do not. GraphTED, MarginTED and the committee are privml's own.
chosen:
  - where: other data
    note: Every selector has its default settings.
  - where: these items
    datasets: [coil20, corel1k, digits]
    methods: [margin-ted]
    note: MarginTED's constants were chosen on COIL-20, Corel-1k, Digits and Flowers17.
  - where: these items
    datasets: [coil20]
    methods: [graph-ted]
    note: GraphTED got its kernel term after its graph alone had done poorly on COIL-20.
quick:
  protocol: {repeats: 1, pool_rows: 150, test_size: 0.1, rounds: 2}
  datasets: [corel1k]
