id: table5.5
title: Aesthetic SRCC against methods without attributes
source: Shu 2021, table 5.5
work: Shu 2021, privileged learning
protocol: {name: photo-holdout, repeats: 20, inner_folds: 1}
datasets: [aadb, ava, eva, oasis]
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
    tune: {dropout: [0.5, 0.7]}
  kong-rank:
    label: Kong, regression and ranking
    estimator: AttributeNet
    params: {hinge_weight: 1, attribute_weight: 0}
    tune: {hinge_weight: [1, 5]}
  nima:
    label: NIMA
    estimator: NIMA
    data: {votes: true}
    tune: {dropout: [0.5, 0.7]}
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
  - &no-votes {when: {dataset: aadb, method: nima}, skip: true}
metrics: [srcc]
table: {rows: [method], columns: [dataset]}
axes:
  dataset: {names: {aadb: AADB, ava: AVA}}
published:
  - {dataset: aadb, method: single-task, label: "Kong, regression", metric: srcc, by: dataset, values: {aadb: 0.6239, ava: 0.4995}, cite: "Kong et al., ECCV 2016"}
  - {dataset: aadb, method: kong-rank, metric: srcc, by: dataset, values: {aadb: 0.6515, ava: 0.5126}, cite: "Kong et al., ECCV 2016"}
  - {dataset: ava, method: nima, metric: srcc, value: 0.612, cite: "He et al., IJCAI 2022"}
  - {dataset: aadb, method: hou, label: "Hou", metric: srcc, value: 0.6889, cite: "Pan, Wang and Jiang, AAAI 2019"}
  - {dataset: ava, method: musiq, label: "MUSIQ", metric: srcc, value: 0.726, cite: "He et al., IJCAI 2022"}
  - {dataset: ava, method: mlsp, label: "MLSP", metric: srcc, value: 0.756, cite: "He et al., IJCAI 2022"}
  - {dataset: ava, method: tanet, label: "TANet", metric: srcc, value: 0.758, cite: "He et al., IJCAI 2022"}
  - {dataset: aadb, method: dinov2, label: "DINOv2-small", metric: srcc, by: dataset, values: {aadb: 0.682, ava: 0.706}, cite: "the Charm paper, table 1"}
  - {dataset: ava, method: q-align, label: "Q-Align", metric: srcc, value: 0.822, cite: "Q-Align's model card"}
  - {dataset: aadb, method: semi-supervised, label: "Shu, semi-supervised", metric: srcc, by: dataset, values: {aadb: 0.761, ava: 0.774}, cite: "Shu et al., IEEE TMM 26 (abstract)"}
claims:
  - text: The full method beats methods without attributes
    where: {method: proposed}
    beats: [{method: ridge}, {method: single-task}, {method: kong-rank}, {method: nima}]
notes:
  - All measured rows share the frozen features, and all but ridge the head.
  - {text: 'NIMA needs single votes, which AADB does not have.', datasets: [aadb]}
  - Each network has two settings, and a quarter of the training photos, or the validation set, chooses between them.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and grids come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  overrides: [*no-votes]
  methods:
    single-task: &short {params: {epochs: 6}, tune: []}
    kong-rank: *short
    nima: *short
    proposed: *short
    ridge: {tune: []}
