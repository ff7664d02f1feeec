label: Prostate
kind: stand-in
summary: expression of 1,358 genes in four studies of prostate cancer
credit: Yu, Lapointe, Tomlins and Varambally, each with co-authors; gathered in the R package MetaPCA
terms: GPL-2
loader: privml_cli.datasets.sets.multiplexes:load_studies
requires: [prostate.rda]
optional: "*.gmt"
downloads:
  - path: prostate.rda
    url: https://raw.githubusercontent.com/cran/MetaPCA/2f612fc3d571bbd1722ad4e9b64c94aca943d2d5/data/prostate.rda
    sha256: "0c3107671207db3105ebf4eb39d0a48959d67d4019f68d4d8c1f2ba3ec1b5370"
    bytes: 1098728
