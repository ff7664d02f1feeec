id: table5.3
title: Aesthetic SRCC as attribute labels go missing
source: Shu 2021, table 5.3
work: Shu 2021, privileged learning
caption: >-
  Aesthetic SRCC as attribute labels go missing; a row with + adds one loss to the supervised
  network, and the full method adds both.
protocol: {name: holdout, repeats: 20}
datasets: [aadb, ava, eva, oasis]
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 240}}
vary: {missing_rate: [0.2, 0.4, 0.6, 0.8]}
methods:
  score-only:
    label: Score only
    estimator: AttributeNet
    params: {attribute_weight: 0}
    protocol: {missing_rate: 0}   # it reads no attributes, so one fit serves every rate
  supervised:
    label: Supervised
    estimator: AttributeNet
    twin: score-only
  adversarial:
    label: + adversarial
    estimator: AttributeNet
    params: {adversarial_weight: 0.03}
    twin: score-only
  reconstruction:
    label: + reconstruction
    estimator: AttributeNet
    params: {reconstruction_weight: 1}
    twin: score-only
  semi-supervised:
    label: Full method
    role: proposed
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, reconstruction_weight: 1}
    twin: score-only
    reconstruction: true
overrides:
  - {when: {dataset: [aadb, ava, eva, rendered-photos]}, protocol: {repeats: 5}}
metrics: [srcc]
table: {rows: [method], columns: [dataset, missing_rate]}
axes:
  missing_rate: {label: Attributes missing, percent: true}
  dataset: {names: {aadb: AADB, ava: AVA}}
figures:
  - id: predictions
    draw: predictions
    caption: Predicted against true scores of test photos, with 20% of the attribute labels missing.
    options: {where: {method: [score-only, semi-supervised], missing_rate: 0.2}}
published:
  - {dataset: aadb, method: semi-supervised, metric: srcc, by: dataset, values: {aadb: 0.761, ava: 0.774}, cite: "Shu et al., IEEE TMM 26 (abstract; the missing rate is not stated)"}
claims:
  - text: The semi-supervised method beats training on the scores alone
    where: {method: semi-supervised}
    beats: {method: score-only}
  - text: The adversarial and reconstruction losses add to the supervised one
    where: {method: semi-supervised}
    beats: {method: supervised}
notes: Every training photo has a score. The thesis's four missing rates are unknown; these are ours.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  vary: {missing_rate: [0.2, 0.8]}
  overrides: []
  methods:
    score-only: &short {params: {epochs: 6}}
    supervised: *short
    adversarial: *short
    reconstruction: *short
    semi-supervised: *short
