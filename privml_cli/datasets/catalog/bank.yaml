label: Bank marketing
kind: stand-in
summary: whether 4,119 clients subscribed; the last call's length and the number of calls are privileged
credit: Moro, Cortez and Rita
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: bank-additional.csv
  separator: ;
  roles:
    target: y
    privileged: [duration, campaign]
requires: [bank-additional.csv]
downloads:
  - path: bank-additional.csv
    url: https://raw.githubusercontent.com/datatalking/DA_DA430/ebd8678bcc3e96d55efb2c807a264ea1d8e7c919/Week2/Data/bank-additional/bank-additional.csv
    sha256: "e71826c3e6d8bd64097ca3ff6230bf60eec5d4b1eb157607a8d54958220854e8"
    bytes: 579778
