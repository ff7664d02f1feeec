id: table6.6
extends: table6.5
title: Emotion recognition on a second set with elements and styles as privileged information
source: Shu 2021, table 6.6
datasets: [amg1608, emotify]
table: {rows: method, columns: [dataset, target], join: metric, spread: false}
