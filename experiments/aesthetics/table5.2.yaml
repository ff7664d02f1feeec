id: table5.2
title: Aesthetic SRCC with attributes on every training photo
source: Shu 2021, table 5.2
work: Shu 2021, privileged learning
caption: >-
  Aesthetic SRCC with attributes on every training photo; a row with + adds one loss to the
  multi-task network, and the full method adds all four.
protocol: {name: photo-holdout, repeats: 20, inner_folds: 1}
datasets: [aadb, ava, eva, oasis]
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 240}}
methods:
  single-task:
    label: Single-task
    estimator: AttributeNet
    params: {attribute_weight: 0}
    tune: {dropout: [0.5, 0.7]}
  multi-task:
    label: Multi-task
    estimator: AttributeNet
    params: {attribute_weight: 1}
    tune: {attribute_weight: [0.3, 1]}
    twin: single-task
  ranking:
    label: + ranking
    estimator: AttributeNet
    params: {ranking_weight: 0.005}
    tune: {ranking_weight: [0.005, 0.02]}
    twin: single-task
  similarity:
    label: + similarity
    estimator: AttributeNet
    params: {similarity_weight: 0.02}
    tune: {similarity_weight: [0.02, 0.1]}
    twin: single-task
  prior:
    label: + prior
    estimator: AttributeNet
    params: {prior_weight: 10}
    tune: {prior_weight: [10, 50]}
    twin: single-task
  adversarial:
    label: + adversarial
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, adversary: labels}
    tune: {adversarial_weight: [0.03, 0.1]}
    twin: single-task
  proposed:
    label: Full method
    role: proposed
    estimator: AttributeNet
    params: {ranking_weight: 0.005, similarity_weight: 0.02, prior_weight: 10, adversarial_weight: 0.03, adversary: labels}
    tune: {attribute_weight: [0.3, 1]}
    twin: single-task
    reconstruction: true
overrides:
  - {when: {dataset: [aadb, ava, eva, rendered-photos]}, protocol: {repeats: 5}}
metrics: [srcc]
table: {rows: [method], columns: [dataset]}
axes:
  dataset: {names: {aadb: AADB, ava: AVA}}
figures:
  - id: examples
    draw: examples
    caption: Test photos from the best rated to the worst, with scores on the scale 0..1.
    options: {where: {method: proposed}}
published:
  - {dataset: aadb, method: single-task, label: "Pan, single-task", metric: srcc, by: dataset, values: {aadb: 0.6833, ava: 0.6062}, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: aadb, method: multi-task, label: "Pan, multi-task", metric: srcc, by: dataset, values: {aadb: 0.6927, ava: 0.6187}, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: aadb, method: adversarial, label: "Pan, adversarial", metric: srcc, by: dataset, values: {aadb: 0.7041, ava: 0.6313}, cite: "Pan, Wang and Jiang, AAAI 2019"}
claims:
  - text: Learning the attributes too beats learning the score alone
    where: {method: multi-task}
    beats: {method: single-task}
  - text: The four losses add to multi-task learning
    where: {method: proposed}
    beats: {method: multi-task}
notes:
  - A row with + adds one loss to the multi-task network, and the full method adds all four.
  - Each network has two settings, and a quarter of the training photos, or the validation set, chooses between them.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  overrides: []
  methods:
    single-task: &short {params: {epochs: 6}, tune: []}
    multi-task: *short
    ranking: *short
    similarity: *short
    prior: *short
    adversarial: *short
    proposed: *short
