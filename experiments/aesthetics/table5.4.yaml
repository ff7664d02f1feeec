id: table5.4
title: Aesthetic SRCC against methods that use attributes
source: Shu 2021, table 5.4
work: Shu 2021, privileged learning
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
  kong:
    label: Kong
    estimator: AttributeNet
    params: {hinge_weight: 1, attribute_weight: 0.1}
    tune: {hinge_weight: [1, 5]}
    twin: single-task
  pan:
    label: Pan
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, adversary: labels-deep}
    tune: {adversarial_weight: [0.03, 0.1]}
    twin: single-task
  pi-dcnn:
    label: PI-DCNN
    estimator: AttributeNet
    params: {prior_weight: 10}
    tune: {prior_weight: [10, 50]}
    twin: single-task
    reconstruction: true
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
published:
  - {dataset: aadb, method: kong, metric: srcc, by: dataset, values: {aadb: 0.6656, ava: 0.5445}, cite: "Kong et al., ECCV 2016"}
  - {dataset: aadb, method: kong-full, label: "Kong, with content", metric: srcc, by: dataset, values: {aadb: 0.6782, ava: 0.5581}, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: aadb, method: malu, label: "Malu", metric: srcc, value: 0.689, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: aadb, method: pan, metric: srcc, by: dataset, values: {aadb: 0.7041, ava: 0.6313}, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: aadb, method: semi-supervised, label: "Shu, semi-supervised", metric: srcc, by: dataset, values: {aadb: 0.761, ava: 0.774}, cite: "Shu et al., IEEE TMM 26 (abstract)"}
claims:
  - text: The full method beats earlier methods that use attributes
    where: {method: proposed}
    beats: [{method: kong}, {method: pan}, {method: pi-dcnn}]
notes:
  - Kong's and Pan's rows and PI-DCNN put those methods' losses on our head and frozen features; Kong's content branch is left out.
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
    kong: *short
    pan: *short
    pi-dcnn: *short
    proposed: *short
