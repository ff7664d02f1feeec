id: table6.9
extends: table6.5
title: p-values of the differences from SVR without privileged information
source: Shu 2021, table 6.9
datasets:
  - {name: deam, features: opensmile-song}
  - amg1608
  - emotify
methods:
  concatenated: null
  vsvr: null
  oracle: null
  rbm: {twin: null, against: svr}
metrics: [{id: rmse, digits: 4}, r]
table:
  - {rows: method, columns: [dataset, target], join: metric, show: p, adjusted: false}
  - {title: p after Holm's correction, rows: method, columns: [dataset, target], join: metric, show: p, evidence: true}
claims:
  - text: Elements, styles and their RBM representation each lower the error significantly
    where: {method: [elements, styles, rbm], metric: rmse}
    beats: {method: svr}
notes:
  - The p-values are two-sided. Tables 6.5 and 6.6 have the shuffled controls.
