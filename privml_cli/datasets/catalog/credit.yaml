label: Credit default
kind: stand-in
summary: whether 30,000 card holders defaulted; their last three months are privileged
credit: Yeh and Lien
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: UCI_Credit_Card.csv
  roles:
    target: default.payment.next.month
    privileged: [PAY_0, PAY_2, PAY_3, BILL_AMT1, BILL_AMT2, BILL_AMT3, PAY_AMT1, PAY_AMT2, PAY_AMT3]
    ignore: [ID]
  categories: [EDUCATION, MARRIAGE]
requires: [UCI_Credit_Card.csv]
downloads:
  - path: UCI_Credit_Card.csv
    url: https://raw.githubusercontent.com/nbgraham/SL-Loan-Default/444f8d197ee9f226be5c9db70f0e60751cb551d7/UCI_Credit_Card.csv
    sha256: "e3d893c1b4a9dc73220d01e18975ea04adb79fd8e0cebed1aea739e77797224e"
    bytes: 2867207
