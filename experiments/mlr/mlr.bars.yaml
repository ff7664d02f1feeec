id: mlr.bars
extends: mlr.ranked-mnist
title: Each digit's score and threshold under the strong methods
caption: The strong methods on Ranked MNIST's Color-S, whose scores and thresholds the figure shows.
vary: {variant: [color-s]}
methods: {crpc-weak: null, lsep-weak: null, gmlr-weak: null}
figures:
  - id: examples
    draw: bars
    caption: The first test images with three to five digits. Dark bars reach their threshold, which is the black line; whiskers are GMLR's σ. The true order, most significant first, stands above each image.
claims: []
notes:
  - The networks are those of mlr.ranked-mnist. The threshold is the virtual label's votes for CRPC, a learned value for each image and digit for LSEP, and 0 for GMLR.
