format: 1
title: A stored study
protocol: {name: holdout, repeats: 3}
datasets: [{file: rows.csv, target: y, privileged: [hint], ignore: [id]}]
methods:
  plain: {estimator: KRR}
  plus: {estimator: KRRPlus, role: proposed, twin: plain}
metrics: [rmse]
