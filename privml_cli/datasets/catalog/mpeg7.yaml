label: MPEG-7
kind: stand-in
summary: distances between the 1,400 MPEG-7 shapes under a shape context of your own
credit: shapes by Latecki et al.
terms: none stated
loader: privml_cli.datasets.sets.mpeg7:load
features: idsc-like
requires: [features/idsc-like.npz]
manual: save `ids`, `labels` and the distance matrix's `upper` triangle as idsc-like.npz
