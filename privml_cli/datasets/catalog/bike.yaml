label: Bike rentals
kind: stand-in
summary: 17,379 hours of rentals, as logarithms; the counts of casual and registered riders are privileged
credit: Fanaee-T and Gama
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: hour.csv
  roles:
    target: log(1+cnt)
    privileged: [log(1+casual), log(1+registered)]
    time: dteday
    ignore: [instant]
  logarithms: [cnt, casual, registered]
  dates: {dteday: '%m/%d/%y'}
requires: [hour.csv]
downloads:
  - path: hour.csv
    url: https://raw.githubusercontent.com/hcancelik/dlnd-first-neural-network/e4a46b648ae5425e4723a1a34f3af06987d36b48/Bike-Sharing-Dataset/hour.csv
    sha256: "7bcde8bc1b096f37606286f2c14c796ff96b05a0ca512d54d7c095a4f8d959d9"
    bytes: 1086424
