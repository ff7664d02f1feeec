label: MIML birds
kind: stand-in
summary: 257 recordings as bags of sounds, with 19 species
credit: Briggs et al.; from the MIML library of the KDIS group
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load_birds
features: ""
requires: [miml_birds.xml, miml_birds_random_20test.arff, miml_birds_random_80train.arff]
downloads:
  - path: miml_birds.xml
    url: https://raw.githubusercontent.com/kdis-lab/MIML/f0e7525becd11e7d3c3d9f5893f06ab11e2063d5/dist/data/miml_birds.xml
    sha256: "6ed955862c45ddc280ba2d94379cb8003ccd13e675aff06126985673adfde952"
    bytes: 576
  - path: miml_birds_random_20test.arff
    url: https://raw.githubusercontent.com/kdis-lab/MIML/f0e7525becd11e7d3c3d9f5893f06ab11e2063d5/dist/data/miml_birds_random_20test.arff
    sha256: "0177dfad6f1da44c4f4085d6bdf938b2f1e7326f184454c9f83bd3964fab82a2"
    bytes: 134841
  - path: miml_birds_random_80train.arff
    url: https://raw.githubusercontent.com/kdis-lab/MIML/f0e7525becd11e7d3c3d9f5893f06ab11e2063d5/dist/data/miml_birds_random_80train.arff
    sha256: "420076dd2c001815c5efed577ba29f1d87e74ae6a45ffab01f3ca3de59765d6d"
    bytes: 498562
