id: regularized.miml-scale
title: Time and memory against the number of bags
source: Shen 2015, chapter 4
work: Shen 2015, regularised models
protocol: {name: bag-scaling, instances: 25}
datasets: [miml-scene]
builtin: planted-bags
vary: {bags: [500, 1000, 2000, 4000, 10000]}
methods:
  miml-knn: {label: MIML-kNN, estimator: MIMLkNN}
  sparse-miml: {label: Sparse-MIML, estimator: SparseMIML, reconstruction: true}
  of-miml: {label: OF-MIML, role: proposed, estimator: OFMIML, reconstruction: true}
overrides:
  - {when: {method: [miml-knn, sparse-miml], bags: 10000}, skip: true}
metrics:
  - {id: seconds, label: CPU seconds}
  - {id: megabytes, label: Peak megabytes, better: lower, digits: 0, timing: true}
  - {id: ap, label: Average precision, percent: false, digits: 3, function: "privml_cli.metrics.multilabel:average_precision"}
table: {rows: [metric, method], columns: [bags]}
axes: {bags: {label: Bags}}
figures:
  - {id: time, draw: curves, caption: CPU time against the number of bags., options: {x: bags, log: true}}
  - {id: memory, draw: curves, caption: Peak memory against the number of bags., options: {x: bags, log: true, where: {metric: megabytes}}}
published:
  - {dataset: the thesis's data, method: of-miml, metric: seconds, setting: {bags: 10000}, value: 71, cite: "Shen 2015 (abstract; other data and another machine)"}
claims:
  - text: On thousands of bags, OF-MIML is faster than the methods that compare all bags
    where: {method: of-miml, metric: seconds, bags: [2000, 4000]}
    beats: [{method: miml-knn}, {method: sparse-miml}]
notes: >-
  10,000 bags hold 250,000 instances, as in the thesis. The other two methods take time in the square
  of the instances, and are not run at that size. Memory is what a method allocates beyond the data.
chosen:
  - where: these items
    datasets: [miml-scene]
    methods: [sparse-miml, of-miml]
    note: The reconstructions' settings come from this set's test scores.
quick: {vary: {bags: [100, 300]}}
