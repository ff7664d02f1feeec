id: object-recognition.few-labels
extends: table7.1
title: Object recognition mAP by the number of training photos
caption: Object recognition mAP by the number of training photos.
source: Shu 2021, chapter 7 (not one of its tables)
work: privml's own studies
protocol: {repeats: 20}
datasets: [{name: voc2007, options: {split: random}}]
features: [resnet18]
builtin: {name: generated-scenes, options: {photos: 2700}}
vary: {train_rows: [200, 500, 2000]}
methods:
  svm: {tune: [{estimator__C: [0.2, 0.6, 2, 6]}]}
  ridge: &costs {tune: [{C: [0.2, 0.6, 2, 6]}]}
  svr: *costs
  graded: *costs
  photo-order: null
  ordinal: *costs
metrics: [map]
table: {rows: [method], columns: [dataset, train_rows], spread: true, wins: false}
axes:
  train_rows: {label: Photos}
figures:
  - id: curve
    draw: curves
    caption: mAP against the number of training photos, with its standard error over splits.
    options: {x: train_rows, log: true}
published: []
claims: []
notes: Each method picks one of four costs on a quarter of its own training photos.
chosen:
  - where: these items
    datasets: [voc2007]
    note: The loss, the grid and the fixed settings come from VOC's train photos, half of those that are split here.
quick:
  protocol: {repeats: 2}
  datasets: [{name: voc2007, options: {split: random}}]
  builtin: {name: generated-scenes, options: {photos: 600}}
  vary: {train_rows: [100, 200]}
