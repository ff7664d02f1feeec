id: regularized.modules
title: Modules that several networks share, and each network's contribution
source: Shen 2015, chapter 5
work: Shen 2015, regularised models
protocol: module-search
datasets: [planted-networks, aucs, prostate4, spellman4]
builtin: planted-networks
vary: {corrupted: [0, 1, 2, 4, 8]}
methods:
  single: {label: One good network, role: oracle, estimator: TMI, protocol: {corrupted: 0}}
  summed: {label: Summed networks, estimator: TMI, protocol: {summed: true}}
  equal: {label: Equal weights, estimator: TMI, params: {contribution: equal}}
  multirank: {label: MultiRank weights, estimator: TMI, params: {contribution: multirank}}
  tmi: {label: TMI, role: proposed, estimator: TMI, against: summed, reconstruction: true}
overrides:
  - {when: {dataset: planted-networks}, protocol: {corruption: random, stride: 25}}
  - {when: {dataset: planted-networks, method: single}, protocol: {only: planted 1}}
  - {when: {dataset: aucs}, params: {max_size: 20}}   # a third of the department
  - {when: {dataset: aucs, method: single}, protocol: {only: lunch}}
  - {when: {dataset: prostate4}, protocol: {starts: [FOS, MYH11, HLA-DRA, COL1A2]}}
  - {when: {dataset: spellman4}, protocol: {starts: [YBR009C, YPL256C, YPR119W]}}
  # The genes have no known modules, so there is no score to compare.
  - {when: {dataset: [prostate4, spellman4], method: [single, summed, equal, multirank]}, skip: true}
  - {when: {dataset: [prostate4, spellman4], corrupted: [0, 2, 4, 8]}, skip: true}
metrics: [module_f1, ranking_f1, contribution, density, module_size, members, enriched]
table:
  - {rows: [dataset, method], columns: [corrupted], where: {metric: module_f1}, controls: true}
  - {rows: [dataset, method], columns: [corrupted], where: {metric: ranking_f1}, evidence: true}
  - title: With two corrupted networks
    panels: [dataset]
    columns: [network]
    spread: false
    where: {metric: contribution, corrupted: 2, method: [multirank, tmi]}
    evidence: true
  - title: Modules that TMI finds
    rows: [dataset, start]
    columns: [metric]
    where: {metric: [module_size, members, enriched]}
    evidence: true
  - panels: [dataset]
    rows: [start]
    columns: [network]
    join: metric
    where: {metric: [contribution, density], dataset: [prostate4, spellman4]}
    evidence: true
axes:
  corrupted: {label: Corrupted}
  start: {label: Start gene}
figures:
  - id: corruption
    draw: curves
    caption: F1 of the module as corrupted networks are added.
    options: {x: corrupted}
claims:
  - text: Several networks find planted modules better than one
    where: {dataset: planted-networks, method: tmi, metric: module_f1}
    beats: {method: single}
  - text: The contributions expose a corrupted gene network, by giving it at most half of an equal share
    where: {dataset: [prostate4, spellman4], metric: contribution, network: [shuffled Yu, shuffled alpha]}
    at_most: 0.1
  - text: The contributions expose corrupted planted networks
    where: {dataset: planted-networks, method: tmi, metric: contribution, corrupted: 2, network: [random 1, random 2]}
    at_most: 0.1
  - text: The contributions expose a corrupted network among the small, sparse ones of AUCS
    where: {dataset: aucs, method: tmi, metric: contribution, corrupted: 2, network: [shuffled coauthor, shuffled facebook]}
    at_most: 0.071
notes:
  - The thesis claims that TMI finds shared modules and exposes corrupted networks; the rivals and the bounds are ours.
  - All rows share TMI's walk, ranking and cut, and differ in how the networks are weighed.
  - text: The one good network is the first planted one, or lunch.
    datasets: [planted-networks, aucs]
  - text: Density is the share of a module's pairs that a network links.
    datasets: [prostate4, spellman4]
chosen:
  - where: these items
    datasets: [planted-networks, aucs, prostate4, spellman4]
    note: TMI's contributions, their damping, its cut and the start genes come from trial runs on these networks.
quick:
  vary: {corrupted: [1, 2]}
