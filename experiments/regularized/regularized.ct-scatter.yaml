id: regularized.ct-scatter
title: Scatter removal with the rays that a random mask blocks
source: Shen 2015, chapter 6
work: Shen 2015, regularised models
protocol: {name: ct-scan, mask: random, repeats: 5}
datasets:
  - {name: ct, key: abdomen, label: Abdomen, options: {slice: abdomen}}
  - {name: ct, key: head, label: Head, options: {slice: head}}
builtin: phantom
vary: {ratio: [4, 8]}
methods:
  none: {label: No scatter, role: oracle, estimator: TotalVariationCT}
  kept: {label: Uncorrected, estimator: TotalVariationCT, protocol: {scatter: kept}}
  removed:
    label: Corrected
    role: proposed
    estimator: TotalVariationCT
    protocol: {scatter: removed}
    against: kept
    reconstruction: true
metrics: [image_error, scatter_error]
table: {rows: [metric, method], columns: [dataset, ratio]}
axes:
  ratio: {label: Rays kept, names: {"4": 1 in 4, "8": 1 in 8}}
figures:
  - id: images
    draw: ct-images
    caption: Slices rebuilt from one random ray in four, each with its error; black to white is −600 to 600 HU.
    options: {rows: [dataset], columns: method, where: {ratio: 4}}
claims:
  - text: The blocked rays allow scatter to be removed
    where: {method: removed, metric: image_error}
    beats: {method: kept}
notes:
  - The weight of total variation comes from the built-in phantom.
  - The simulated scatter is a wide blur of what the open rays lose, not photon transport. In the centre of the detector it is half of the primary signal at 1 in 4, and a quarter at 1 in 8. Every image is rebuilt by total variation.
  - text: The slices are test files of pydicom, from NEMA and The Cancer Imaging Archive.
    datasets: [abdomen, head]
chosen:
  - where: these items
    datasets: [phantom]
quick:
  protocol: {size: 32, repeats: 2}
