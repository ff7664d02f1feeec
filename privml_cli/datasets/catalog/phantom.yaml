label: Phantom
kind: builtin
summary: a generated CT slice of a head, made of ten ellipses
credit: after Shepp and Logan
loader: privml_cli.datasets.sets.phantom:load
