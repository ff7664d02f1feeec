id: table6.8
extends: table6.5
title: One style as privileged information
source: Shu 2021, table 6.8
datasets:
  - mediaeval2015
  - {name: deam, features: opensmile-song}
  - amg1608
  - emotify
methods:
  styles: {role: proposed, vary: {one_at_a_time: [false, true]}}
  elements: null
  concatenated: null
  vsvr: null
  rbm: null
  oracle: null
table: {rows: [method, column], columns: [dataset, target], join: metric, spread: false, bold: false}
axes:
  column: {label: Style}
claims:
  - text: Each style alone lowers the error of SVR
    where: {method: styles, one_at_a_time: true, metric: rmse}
    beats: {method: svr}
