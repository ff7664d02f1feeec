label: Student grades
kind: stand-in
summary: 649 pupils' final grade in Portuguese; two earlier grades and absences are privileged
credit: Cortez and Silva
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: student-por.csv
  roles:
    target: G3
    task: regression
    privileged: [G1, G2, absences]
requires: [student-por.csv]
downloads:
  - path: student-por.csv
    url: https://raw.githubusercontent.com/KhoaNgex/education_ML_web/bec2c068883ff71c63e4edae80cabd78d811dd72/student-por.csv
    sha256: "bbf8084bbb4db922cf1a586e6588ecbb554c810e784bd94a6b6278b7dec78c2b"
    bytes: 67629
