id: regularized.multilabel-few
extends: regularized.multilabel
title: Average precision with few labelled items
vary: {share: [0.05, 0.1, 0.2, 0.4]}
table: {rows: [dataset, method], columns: [share], where: {metric: ap}}
axes: {share: {label: Labelled, percent: true}}
figures:
  - id: curves
    draw: curves
    caption: Average precision against the share of items that are labelled, with its standard error.
    options: {x: share}
claims:
  - text: With a tenth labelled, LRML ranks labels better than ML-kNN
    where: {method: lrml, metric: ap, share: 0.1}
    beats: {method: ml-knn}
  - text: With a tenth labelled, LRML ranks labels better than binary relevance
    where: {method: lrml, metric: ap, share: 0.1}
    beats: {method: binary-relevance}
quick: {datasets: [emotions], vary: {share: [0.1, 0.4]}}
