id: mlr.ranked-mnist
title: Multi-label ranking on the eight Ranked MNIST sets
source: Yesilkaynak et al. 2023, GaussianMLR (arXiv 2303.03907)
work: Yesilkaynak et al. 2023, GaussianMLR
caption: >-
  Multi-label ranking on the eight Ranked MNIST sets, with a smaller network and less training than
  the paper's by default.
protocol: {name: ranked-mnist, epochs: 3}
datasets: [mnist]
builtin: digits
vary:
  variant: [gray-s, gray-b, gray-s-mix, gray-b-mix, color-s, color-b, color-s-mix, color-b-mix]
methods:
  crpc-weak: {label: CRPC weak, estimator: MultiLabelRanker, params: {method: crpc, strong: false}}
  crpc-strong: {label: CRPC strong, estimator: MultiLabelRanker, params: {method: crpc}}
  lsep-weak: {label: LSEP weak, estimator: MultiLabelRanker, params: {method: lsep, strong: false}}
  lsep-strong: {label: LSEP strong, estimator: MultiLabelRanker, params: {method: lsep}}
  gmlr-weak: {label: GMLR weak, estimator: MultiLabelRanker, params: {method: gmlr, strong: false}}
  gmlr-strong: {label: GMLR strong, role: proposed, estimator: MultiLabelRanker, params: {method: gmlr}}
overrides:
  - {when: {variant: [gray-s, color-s]}, protocol: {epochs: 6}}
  - {when: {variant: [gray-s, gray-b], method: [crpc-strong, lsep-strong, gmlr-strong]}, protocol: {repeats: 3}}
  - {when: {dataset: digits}, protocol: {epochs: 1, train_images: 20000}}
# The specs that extend this one show the last four, and so share its trials.
metrics:
  - tau_b
  - rho
  - gamma
  - hamming
  - max1
  - f1
  - {id: calibration, label: Calibration r, better: higher, matters: 0.01}
  - {id: change, label: Change of score, digits: 2}
  - {id: linearity, label: Linearity r, better: higher, matters: 0.01}
  - {id: score_mean, label: Mean, digits: 2}
  - {id: score_sd, label: SD, digits: 2}
table: {rows: [variant, epochs, method], columns: [metric], spread: false, where: {metric: [tau_b, rho, gamma, hamming, max1, f1, calibration]}}
axes:
  variant:
    label: Set
    names:
      gray-s: Gray-S
      gray-b: Gray-B
      gray-s-mix: Gray-S-Mix
      gray-b-mix: Gray-B-Mix
      color-s: Color-S
      color-b: Color-B
      color-s-mix: Color-S-Mix
      color-b-mix: Color-B-Mix
claims:
  - text: Strong GMLR compares favourably with the strong baselines in ranking (τb; a reduced protocol, which cannot refute the paper)
    where: {method: gmlr-strong, metric: tau_b, variant: [gray-s, gray-b]}
    beats: [{method: crpc-strong}, {method: lsep-strong}]
  - text: Strong GMLR compares favourably with the strong baselines in classification (F1; a reduced protocol, which cannot refute the paper)
    where: {method: gmlr-strong, metric: f1, variant: [gray-s, gray-b]}
    beats: [{method: crpc-strong}, {method: lsep-strong}]
notes:
  - S sets rank digits by scale and B sets by brightness; in Mix sets the other factor varies too. Calibration r correlates a true digit's score, before its threshold, with that factor.
  - By default a small network trains for six epochs on Gray-S and Color-S and for three on the other sets; the paper trains a ResNet-18 for 50 epochs at 224 × 224 pixels.
  - The claims are the poster's. They rest on three seeds of the strong methods on Gray-S and Gray-B, and the other cells only describe. By default they are judged at a reduced protocol, which cannot refute the paper.
chosen:
  - where: training rows
    datasets: [mnist]
    note: The weight decay of all methods is the best of three for strong GMLR, on validation images made from training glyphs.
  - where: these items
    datasets: [mnist]
    note: The small network and its schedule come from trial runs on Gray-S.
quick:
  protocol: {epochs: 1, train_images: 1280, test_images: 500, probes: 4}
  vary: {variant: [gray-s]}
  # Longer or faster training would magnify another CPU's rounding beyond what a baseline allows.
  overrides: [{when: {method: [crpc-weak, crpc-strong, lsep-weak, lsep-strong, gmlr-weak, gmlr-strong]}, params: {bfloat16: false, learning_rate: 0.0005}}]
