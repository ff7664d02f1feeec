id: mlr.nsid
title: Multi-label ranking of real photos
source: Yesilkaynak et al. 2023, GaussianMLR (arXiv 2303.03907)
work: Yesilkaynak et al. 2023, GaussianMLR
protocol: {name: holdout, repeats: 5}
datasets: [nsid, avdp]
features: resnet18
builtin: ranked-features
methods:
  crpc-weak:
    label: CRPC weak
    estimator: MultiLabelRanker
    params: {method: crpc, strong: false, standardize: false}
  crpc-strong:
    label: CRPC strong
    estimator: MultiLabelRanker
    params: {method: crpc, standardize: false}
  lsep-weak:
    label: LSEP weak
    estimator: MultiLabelRanker
    params: {method: lsep, strong: false, standardize: false}
  lsep-strong:
    label: LSEP strong
    estimator: MultiLabelRanker
    params: {method: lsep, standardize: false}
  gmlr-weak:
    label: GMLR weak
    estimator: MultiLabelRanker
    params: {method: gmlr, strong: false, standardize: false}
  gmlr-strong:
    label: GMLR strong
    role: proposed
    estimator: MultiLabelRanker
    params: {method: gmlr, standardize: false}
metrics: [tau_b, rho, gamma, hamming, max1, f1]
table: {rows: [method], columns: [metric], panels: [dataset]}
claims:
  - text: Strong GMLR compares favourably with the strong baselines in ranking (τb)
    where: {method: gmlr-strong, metric: tau_b}
    beats: [{method: crpc-strong}, {method: lsep-strong}]
  - text: Strong GMLR compares favourably with the strong baselines in classification (F1)
    where: {method: gmlr-strong, metric: f1}
    beats: [{method: crpc-strong}, {method: lsep-strong}]
  - text: Knowing the order of the labels helps GMLR to rank them (τb)
    where: {method: gmlr-strong, metric: tau_b}
    beats: {method: gmlr-weak}
notes: A head with one hidden layer trains on frozen features, without the paper's augmentation and without tuning. CRPC has the standard vote and ignores tied pairs, unlike the authors' code.
chosen:
  - where: other data
    note: All methods have the same untuned settings.
quick:
  protocol: {repeats: 1}
