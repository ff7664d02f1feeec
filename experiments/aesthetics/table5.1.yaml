id: table5.1
title: The attributes of each data set
source: Shu 2021, table 5.1
work: Shu 2021, privileged learning
protocol: attributes
datasets: [aadb, ava, eva, oasis]
builtin: rendered-photos
methods:
  labels: {}
metrics:
  - {id: type, label: Type}
  - {id: annotated, label: Photos, digits: 0}
  - {id: average, label: Mean}
  - {id: srcc, label: SRCC with score, better: neither}
table: {rows: [dataset, attribute], columns: [metric]}
notes: Attributes are mapped linearly from their rating scales to 0..1.
