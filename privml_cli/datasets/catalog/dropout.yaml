label: Dropout
kind: stand-in
summary: whether 4,424 students dropped out; their first year's results and fees are privileged
credit: Realinho et al.
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: data.csv
  separator: ;
  roles:
    target: Target is Dropout
    privileged: [Curricular units 1st sem (credited), Curricular units 1st sem (enrolled), Curricular units 1st
        sem (evaluations), Curricular units 1st sem (approved), Curricular units 1st sem (grade), Curricular units
        1st sem (without evaluations), Curricular units 2nd sem (credited), Curricular units 2nd sem (enrolled),
      Curricular units 2nd sem (evaluations), Curricular units 2nd sem (approved), Curricular units 2nd sem (grade),
      Curricular units 2nd sem (without evaluations), Debtor, Tuition fees up to date]
  equals: {Target: Dropout}
  categories: [Marital status, Application mode, Course, Previous qualification, Nacionality, Mother's qualification,
    Father's qualification, Mother's occupation, Father's occupation]
requires: [data.csv]
downloads:
  - path: data.csv
    url: https://raw.githubusercontent.com/hanyu060215/Predict-Students-Dropout-and-Academic-Success/2314cda17a7fa877a93a0375d767ac4901256aa5/data.csv
    sha256: "3ef126de5cefff26eb11fbb4237f1a1401cb64b488e2f1d598c23cedeb4c45ae"
    bytes: 533230
