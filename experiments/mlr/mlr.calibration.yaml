id: mlr.calibration
extends: mlr.ranked-mnist
title: How well scores are calibrated to the true significance
caption: How well scores are calibrated to the true significance; r correlates a digit's score with its scale (Gray-S) or brightness (Gray-B).
vary: {variant: [gray-s, gray-b]}
table:
  - {rows: [method], columns: [variant], where: {metric: calibration}, spread: false}
  - {rows: [method], columns: [scale], panels: [dataset, variant], join: metric, where: {scale: [1, 1.5, 2, 2.5]}, spread: false, evidence: true}
  - {rows: [method], columns: [brightness], panels: [dataset, variant], join: metric, where: {brightness: [0.25, 0.5, 0.75, 1]}, spread: false, evidence: true}
figures:
  - id: gaussians
    draw: calibration
    caption: Gaussians fitted to the scores of digits at four scales or four levels of brightness.
claims:
  - text: Strong GMLR gives calibrated significance values (calibration r; a reduced protocol, which cannot refute the paper)
    where: {method: gmlr-strong, metric: calibration, variant: [gray-s, gray-b]}
    at_least: 0.85
  - text: Strong GMLR is better calibrated than the strong baselines (a reduced protocol, which cannot refute the paper)
    where: {method: gmlr-strong, metric: calibration, variant: [gray-s, gray-b]}
    beats: [{method: crpc-strong}, {method: lsep-strong}]
notes:
  - The networks are those of mlr.ranked-mnist. Calibration r correlates a true digit's score, before its threshold, with its scale (Gray-S) or brightness (Gray-B) over the test set. The Gaussians come from images with one digit at each level. Scores have no fixed unit, so compare shapes rather than values. The bound on r is ours.
  - The claims are the poster's. They rest on three seeds of the strong methods on Gray-S and Gray-B, and the other cells only describe. By default they are judged at a reduced protocol, which cannot refute the paper.
