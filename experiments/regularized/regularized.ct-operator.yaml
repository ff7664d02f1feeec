id: regularized.ct-operator
title: Under-sampled CT operators beside the full one
source: Shen 2015, chapter 6
work: Shen 2015, regularised models
protocol: {name: ct-operator, size: 32, views: 96, repeats: 5}
datasets: {name: ct, key: abdomen, label: Abdomen, options: {slice: abdomen}}
builtin: phantom
vary: {ratio: [4, 8, 12, 24]}
methods:
  view: {label: Regular views, protocol: {mask: view}}
  ray: {label: Regular rays, protocol: {mask: ray}}
  shifted: {label: Shifted rays, protocol: {mask: shifted}}
  random: {label: Random rays, role: proposed, protocol: {mask: random}}
metrics: [spectrum_gap, vector_overlap, unseen]
table: {rows: [metric, method], columns: [ratio], spread: false}
axes:
  method: {label: Mask}
  ratio: {label: Rays kept, names: {"4": 1 in 4, "8": 1 in 8, "12": 1 in 12, "24": 1 in 24}}
figures:
  - id: spectra
    draw: ct-spectra
    caption: With one ray in eight, the singular values, and the leading singular vectors in the basis of the full scan.
    options: {ratio: 8}
claims:
  - text: Random rays keep the full scan's spectrum better than regular sampling does
    where: {method: random, metric: spectrum_gap}
    beats: [{method: view}, {method: ray}]
  - text: Random rays keep its leading singular vectors better
    where: {method: random, metric: vector_overlap}
    beats: [{method: view}, {method: ray}]
notes: The three measures and the two claims are reconstructions of the thesis's argument for random rays. The kept rows are scaled by the root of the ratio. Only the last measure depends on the slice. Random rays show the mean over the draws of the mask.
quick:
  protocol: {size: 16, views: 48, repeats: 2}
  vary: {ratio: [4, 8]}
