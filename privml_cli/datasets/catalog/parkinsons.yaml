label: Parkinson's
kind: stand-in
summary: 42 patients' total UPDRS from 5,875 voice recordings; the motor score is privileged
credit: Tsanas et al.
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: parkinsons_updrs.data
  separator: "\t"
  roles:
    target: total_UPDRS
    privileged: [motor_UPDRS]
    group: subject#
requires: [parkinsons_updrs.data]
downloads:
  - path: parkinsons_updrs.data
    url: https://raw.githubusercontent.com/shikashyam/ParkinsonsTelemonitoring/deb237cac5ac21f2254f96077e53ec90f401a4c5/parkinsons_updrs.data
    sha256: "52229b3075c2109a2c144f5584d88cc5ea99022a9a9eaa6d978b2e8e7c6bc501"
    bytes: 906868
