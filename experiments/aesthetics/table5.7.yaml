id: table5.7
title: Aesthetic SRCC across databases as attribute labels go missing
source: Shu 2021, table 5.7
work: Shu 2021, privileged learning
caption: >-
  Aesthetic SRCC across databases as attribute labels go missing; within one set, its categories
  stand in for databases.
protocol: {name: transfer, repeats: 10}
datasets:   # EVA's photos are among AVA's, so those two are no pair
  - {name: aadb, test: ava}
  - {name: aadb, test: eva}
  - {name: ava, test: aadb}
  - {name: eva, test: aadb}
  - oasis
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 240}}
vary: {missing_rate: [0.2, 0.4, 0.6, 0.8]}
methods:
  score-only:
    label: Score only
    estimator: AttributeNet
    params: {attribute_weight: 0}
    protocol: {missing_rate: 0}   # it reads no attributes, so one fit serves every rate
  semi-supervised:
    label: Full method
    role: proposed
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, reconstruction_weight: 1}
    twin: score-only
    reconstruction: true
overrides:
  - when: {dataset: [aadb-to-ava, aadb-to-eva, ava-to-aadb, eva-to-aadb, rendered-photos]}
    protocol: {repeats: 5}
metrics: [srcc]
table: {rows: [method], columns: [dataset, missing_rate]}
axes:
  missing_rate: {label: Attributes missing, percent: true}
  dataset: {names: {aadb: AADB, ava: AVA, aadb-to-ava: AADB → AVA, ava-to-aadb: AVA → AADB}}
published:
  - {dataset: aadb-to-ava, method: kong, label: "Kong, with no label missing", metric: srcc, by: dataset, values: {aadb-to-ava: 0.1566, ava-to-aadb: 0.3191}, cite: "Kong et al., ECCV 2016"}
claims:
  - text: The semi-supervised method beats the scores alone across databases
    where: {method: semi-supervised}
    beats: {method: score-only}
notes:
  - Every training photo has a score. The thesis's four missing rates are unknown; these are ours.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  vary: {missing_rate: [0.6]}
  overrides: []
  methods:
    score-only: &short {params: {epochs: 6}}
    semi-supervised: *short
