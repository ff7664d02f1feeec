id: regularized.ct
title: CT from a share of the rays, by sampling pattern
source: Shen 2015, chapter 6
work: Shen 2015, regularised models
protocol: {name: ct-scan, repeats: 5}
datasets:
  - {name: ct, key: abdomen, label: Abdomen, options: {slice: abdomen}}
  - {name: ct, key: head, label: Head, options: {slice: head}}
  - {name: ct, key: spine, label: Spine, options: {slice: spine}}
builtin: phantom
vary:
  mask: [view, ray, shifted, random]
  ratio: [4, 8, 12, 24]
methods:
  ls: {label: Least squares, estimator: LeastSquaresCT}
  tv: {label: Total variation, role: proposed, estimator: TotalVariationCT, reconstruction: true}
metrics: [image_error]
table: {rows: [dataset, method, mask], columns: [ratio]}
axes:
  method: {label: Solver}
  mask: {names: {view: Regular views, ray: Regular rays, shifted: Shifted rays, random: Random rays}}
  ratio: {label: Rays kept, names: {"4": 1 in 4, "8": 1 in 8, "12": 1 in 12, "24": 1 in 24}}
figures:
  - id: images
    draw: ct-images
    caption: Slices rebuilt by total variation, each with its error; black to white is −600 to 600 HU.
    options: {rows: [dataset, ratio], columns: mask, where: {method: tv, ratio: [8, 24]}}
claims:
  - text: Random rays always beat regular sampling
    where: {mask: random}
    beats: [{mask: view}, {mask: ray}]
  - text: Random rays beat regular views at the highest ratio, where their lead should be greatest
    where: {method: tv, mask: random, ratio: 24}
    beats: {mask: view}
notes:
  - The weight of total variation comes from the built-in phantom.
  - The error is the norm of the difference from the true slice, over the norm of that slice. A split is one draw of the noise and of the random mask, so the tests speak of these slices only.
  - Shifted rays are regular rays that move on by one bin with each view. They are our addition, and the scanner is ours too.
  - text: The slices are test files of pydicom, from NEMA and The Cancer Imaging Archive.
    datasets: [abdomen, head, spine]
  - text: The spine has 128 pixels a side, so its finer grid is interpolated.
    datasets: [spine]
chosen:
  - where: these items
    datasets: [phantom]
quick:
  protocol: {size: 32, repeats: 2}
  vary: {ratio: [4, 8]}
  methods: {ls: {params: {steps: 15}}}   # later steps of LSQR magnify a processor's rounding
