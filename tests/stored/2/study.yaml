format: 1
title: A stored study
protocol: {name: holdout, repeats: 3}
datasets: [{file: rows.csv, target: y, privileged: [hint], ignore: [id]}]
methods:
  plain: {estimator: KRR}
  plus: {estimator: KRRPlus, role: proposed, twin: plain}
metrics: [{id: rmse, matters: 0.05}]
chosen: other data
notes: [{text: A note on one set., datasets: rows}]
claims:
  - {text: PI lowers the error, where: {method: plus}, beats: {method: plain}}
  - {text: The error is small, where: {method: plus}, at_most: 10}
