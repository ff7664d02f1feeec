label: Beijing PM2.5
kind: stand-in
summary: fine particles five hours ahead, once in 13 hours; the air and weather in between are privileged
credit: Liang et al.
terms: UCI Machine Learning Repository; see its page for the licence
loader: privml_cli.datasets.sets.tabular:load
features: ''
options:
  file: BeijingPM20100101_20151231.csv
  roles:
    target: PM_US Post+5
    privileged: [PM_US Post+1, DEWP+1, HUMI+1, PRES+1, TEMP+1, Iws+1, PM_US Post+2, DEWP+2, HUMI+2, PRES+2, TEMP+2,
      Iws+2, PM_US Post+3, DEWP+3, HUMI+3, PRES+3, TEMP+3, Iws+3, PM_US Post+4, DEWP+4, HUMI+4, PRES+4, TEMP+4,
      Iws+4]
    time: 'No'
  window:
    columns: [PM_US Post, DEWP, HUMI, PRES, TEMP, Iws]
    steps: 5
    every: 13
  features: [month, hour, season, PM_US Post, DEWP, HUMI, PRES, TEMP, Iws, cbwd, precipitation, Iprec]
  needs: [PM_US Post, PM_US Post+5]
requires: [BeijingPM20100101_20151231.csv]
downloads:
  - path: BeijingPM20100101_20151231.csv
    url: https://raw.githubusercontent.com/Healthy-AI/glupts/70ac4324d808e76b58fa362378a240be5b0460e6/data/fiveCities/BeijingPM20100101_20151231.csv
    sha256: "12bc0dc800e02a2c11b79c29a246c3a55d8b9516145cd870b3c33b48521f2523"
    bytes: 3173618
