# yaml-language-server: $schema=$schema_file
# Run with: privml run $name.yaml
#
# To add your method to one of the papers' tables instead, keep only `methods` and add:
# extends: table5.3
id: $name
title: My method against ridge regression

datasets:
  - file: $name-example.csv   # a table or arrays, relative to this spec
    target: y
    privileged: [hint]        # columns that exist only in training
    # group: patient          # rows of one group stay on one side of a split
    # ignore: [remarks]       # columns that are no features

protocol: {name: holdout, repeats: 20, standardize: true}   # or {name: cross-validation, folds: 5}

methods:
  ridge:
    label: Ridge
    estimator: "sklearn.linear_model:Ridge"
    tune: {alpha: [0.01, 1, 10, 100]}   # chosen inside the training rows
  mine:
    label: My method
    role: proposed
    estimator: "$module:MyModel"        # found beside this spec
    tune: {alpha: [0.01, 1, 10, 100]}
    twin: ridge                         # adds the shuffled control and a verdict

metrics: [rmse, srcc]   # the first one steers tuning; for classes use accuracy
table: {rows: [method], columns: [dataset, metric]}
quick: {protocol: {repeats: 3}}
