label: Yeast cell cycle
kind: stand-in
summary: expression of 1,025 yeast genes in four time courses of the cell cycle
credit: Spellman et al.; gathered in the R package MetaPCA
terms: GPL-2
loader: privml_cli.datasets.sets.multiplexes:load_studies
requires: [Spellman.rda]
optional: "*.gmt"
downloads:
  - path: Spellman.rda
    url: https://raw.githubusercontent.com/cran/MetaPCA/2f612fc3d571bbd1722ad4e9b64c94aca943d2d5/data/Spellman.rda
    sha256: "db1904e0b56d2aea4fbf89a267bef7cd2eab94aa46bfa3084937158827f8715a"
    bytes: 95380
