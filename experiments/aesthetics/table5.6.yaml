id: table5.6
title: Aesthetic SRCC within and across databases
source: Shu 2021, table 5.6
work: Shu 2021, privileged learning
caption: >-
  Aesthetic SRCC by training set (rows) and test set (columns); within one set, its categories stand
  in for databases.
protocol: {name: transfer, repeats: 10, pairs: true}
datasets:   # EVA's photos are among AVA's, so those two are no pair
  - aadb
  - {name: aadb, test: ava}
  - {name: aadb, test: eva}
  - ava
  - {name: ava, test: aadb}
  - eva
  - {name: eva, test: aadb}
  - oasis
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 240}}
methods:
  single-task:
    label: Single-task
    estimator: AttributeNet
    params: {attribute_weight: 0}
  proposed:
    label: Full method
    role: proposed
    estimator: AttributeNet
    params: {ranking_weight: 0.005, similarity_weight: 0.02, prior_weight: 10, adversarial_weight: 0.03, adversary: labels}
    twin: single-task
    reconstruction: true
overrides:
  - when: {dataset: [aadb, ava, eva, aadb-to-ava, aadb-to-eva, ava-to-aadb, eva-to-aadb, rendered-photos]}
    protocol: {repeats: 5}
metrics: [srcc]
table:
  - rows: [trained_on, method]
    columns: [dataset, tested_on]
    where: {trained_on: [Animal, Object, Person, Scenery, Blue, Green, Red]}
  - {title: Whole sets, rows: [method], columns: [dataset], where: {trained_on: null}, evidence: true}
axes:
  dataset: {names: {aadb: AADB, ava: AVA, aadb-to-ava: AADB → AVA, ava-to-aadb: AVA → AADB}}
  tested_on: {label: Tested on}
published:
  - {dataset: aadb, method: kong, label: "Kong", metric: srcc, by: dataset, values: {aadb: 0.6782, aadb-to-ava: 0.1566, ava: 0.5154, ava-to-aadb: 0.3191}, cite: "Kong et al., ECCV 2016"}
claims:
  - text: Attributes help, across databases too
    where: {method: proposed, trained_on: null}
    beats: {method: single-task}
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  overrides: []
  methods:
    single-task: &short {params: {epochs: 6}}
    proposed: *short
