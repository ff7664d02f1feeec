id: mlr.significance
extends: mlr.ranked-mnist
title: Scores of a growing, a constant and a shrinking digit
caption: Scores of a growing, a constant and a shrinking digit; a change is the last frame's score less the first's, over the scores' range.
vary: {variant: [gray-s, gray-b, gray-s-mix, gray-b-mix]}
table: {rows: [variant, method], columns: [metric, digit], spread: false, where: {metric: [change, linearity]}}
axes:
  digit: {names: {growing: Growing, constant: Constant, shrinking: Shrinking}}
figures:
  - id: scores
    draw: significance
    caption: Mean score of three digits as the ranking factor of one rises, of one stays and of one falls. Each plot is scaled from its least to its greatest value.
  - id: uncertainty
    draw: significance
    caption: The σ that GMLR predicts for the same digits.
    options: {curve: deviations}
claims:
  - text: Strong GMLR's score follows a digit's significance (linearity r; a reduced protocol, which cannot refute the paper)
    where: {method: gmlr-strong, metric: linearity, variant: [gray-s, gray-b]}
    at_least: 0.95
notes:
  - The networks are those of mlr.ranked-mnist. Scores are taken before their threshold and averaged over sequences of 50 frames. A change is the last frame's less the first's, over the range of the three curves, so +1, 0 and −1 are ideal. At brightness 0 a digit is invisible, so on B sets every method comes near that. Linearity correlates the three curves with the true factor; its bound is ours.
  - The claims are the poster's. They rest on three seeds of the strong methods on Gray-S and Gray-B, and the other cells only describe. By default they are judged at a reduced protocol, which cannot refute the paper.
