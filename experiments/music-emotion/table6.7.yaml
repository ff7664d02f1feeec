id: table6.7
extends: table6.5
title: One musical element as privileged information
source: Shu 2021, table 6.7
datasets:
  - mediaeval2015
  - {name: deam, features: opensmile-song}
  - amg1608
  - emotify
methods:
  elements: {role: proposed, vary: {one_at_a_time: [false, true]}}
  styles: null
  concatenated: null
  vsvr: null
  rbm: null
  oracle: null
table: {rows: [method, column], columns: [dataset, target], join: metric, spread: false, bold: false}
axes:
  column: {label: Element}
claims:
  - text: Each element alone lowers the error of SVR
    where: {method: elements, one_at_a_time: true, metric: rmse}
    beats: {method: svr}
