id: aesthetics.few-labels
title: Aesthetic SRCC when few photos have a score and all have attributes
source: Shu 2021, chapter 5, which has no such table
work: privml's own studies
protocol: {name: holdout, repeats: 20, unlabelled: keep}
datasets: [aadb, eva, oasis]   # too few of AVA's photos have attributes
features: dinov2-small
builtin: {name: rendered-photos, options: {photos: 400}}
vary: {labelled: [30, 60, 120, 240]}
methods:
  score-only:
    label: Score only
    estimator: AttributeNet
    params: {attribute_weight: 0, weight_decay: 120}
    protocol: {unlabelled: drop}
  semi-supervised:
    label: Semi-supervised
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, reconstruction_weight: 1, weight_decay: 120, teacher: false}
    twin: score-only
    reconstruction: true
  proposed:
    label: With a teacher
    role: proposed
    estimator: AttributeNet
    params: {adversarial_weight: 0.03, reconstruction_weight: 1, weight_decay: 120}
    twin: score-only
overrides:
  - {when: {dataset: [aadb, eva, rendered-photos]}, protocol: {repeats: 5}}
metrics: [srcc]
table: {rows: [method], columns: [dataset, labelled]}
axes:
  labelled: {label: Scores}
figures:
  - id: curves
    draw: curves
    caption: SRCC against the number of scored training photos, with its standard error over splits.
    options: {x: labelled, log: true}
notes: >-
  The teacher is privml's addition to the thesis's semi-supervised method. It is a kernel regression
  on the features and attributes of the scored photos, and gives the network a score for each of
  the others. All rows have a stronger weight decay than in table 5.3.
chosen:
  - where: these items
    datasets: [oasis]
    note: The networks' size, loss weights and weight decay, and the teacher, come from other splits of the same 900 photos.
quick:
  protocol: {repeats: 2, train_rows: 1000}
  vary: {labelled: [30, 60]}
  overrides: []
  methods:
    score-only: &short {params: {epochs: 6}}
    semi-supervised: *short
    proposed: *short
