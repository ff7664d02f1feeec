id: table6.4
extends: table6.3
title: The method against related work on a second set
source: Shu 2021, table 6.4
datasets: [amg1608, emotify]
table: {rows: method, columns: [dataset, target], join: metric, spread: false}
published:
  - {dataset: amg1608, method: gpr, label: GPR, metric: rmse,
     by: target, values: {arousal: 0.247, valence: 0.283}, cite: &chapaneri
       "Chapaneri and Jayaswal, Fundamenta Informaticae 176, 2020, table 3 (10 folds; its DEAM table repeats several of these figures)"}
  - {dataset: amg1608, method: hdm, label: HDM, metric: rmse,
     by: target, values: {arousal: 0.258, valence: 0.291}, cite: *chapaneri}
  - {dataset: amg1608, method: aggregate-gpr, label: Aggregate GPR, metric: rmse,
     by: target, values: {arousal: 0.203, valence: 0.236}, cite: *chapaneri}
  - {dataset: amg1608, method: structured-gpr, label: Best of that paper, metric: rmse,
     by: target, values: {arousal: 0.161, valence: 0.212}, cite: *chapaneri}
