id: table5.8
title: Aesthetic SRCC across databases, against other methods
source: Shu 2021, table 5.8
work: Shu 2021, privileged learning
caption: >-
  Aesthetic SRCC across databases, against other methods; within one set, its categories stand in
  for databases, and each in turn trains for the others.
protocol: {name: transfer, repeats: 10, pairs: true}
datasets:   # EVA's photos are among AVA's, so those two are no pair
  - {name: aadb, test: ava}
  - {name: aadb, test: eva}
  - {name: ava, test: aadb}
  - {name: eva, test: aadb}
  - oasis
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 240}}
methods:
  ridge:
    label: Ridge
    estimator: "sklearn.linear_model:Ridge"
    protocol: {standardize: true}
    params: {alpha: 1000}
    tune: {alpha: [0.01, 0.1, 1, 10, 100, 1000, 10000, 100000, 1000000]}
  single-task:
    label: Single-task
    estimator: AttributeNet
    params: {attribute_weight: 0}
  kong:
    label: Kong
    estimator: AttributeNet
    params: {hinge_weight: 1, attribute_weight: 0.1}
    twin: single-task
  pan:
    label: Pan
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, adversary: labels-deep}
    twin: single-task
  pi-dcnn:
    label: PI-DCNN
    estimator: AttributeNet
    params: {prior_weight: 10}
    twin: single-task
    reconstruction: true
  proposed:
    label: Full method
    role: proposed
    estimator: AttributeNet
    params: {ranking_weight: 0.005, similarity_weight: 0.02, prior_weight: 10, adversarial_weight: 0.03, adversary: labels}
    twin: single-task
    reconstruction: true
overrides:
  - when: {dataset: [aadb-to-ava, aadb-to-eva, ava-to-aadb, eva-to-aadb, rendered-photos]}
    protocol: {repeats: 5}
metrics: [srcc]
table: {rows: [method], columns: [dataset, trained_on], where: {tested_on: [Others, null]}}
axes:
  dataset: {names: {aadb: AADB, ava: AVA, aadb-to-ava: AADB → AVA, ava-to-aadb: AVA → AADB}}
  trained_on: {names: {None: All, Animal: From animals, Object: From objects, Person: From persons, Scenery: From scenery}}
published:
  - {dataset: aadb-to-ava, method: kong, metric: srcc, by: dataset, values: {aadb-to-ava: 0.1566, ava-to-aadb: 0.3191}, cite: "Kong et al., ECCV 2016"}
claims:
  - text: The full method beats earlier methods across databases
    where: {method: proposed, trained_on: null}
    beats: [{method: kong}, {method: pan}, {method: pi-dcnn}]
notes:
  - Kong's and Pan's rows and PI-DCNN put those methods' losses on our head and frozen features; Kong's content branch is left out.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  overrides: []
  methods:
    single-task: &short {params: {epochs: 6}}
    kong: *short
    pan: *short
    pi-dcnn: *short
    proposed: *short
    ridge: {tune: []}
