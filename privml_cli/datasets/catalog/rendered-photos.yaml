label: Rendered pictures
kind: builtin
summary: generated pictures of a disc, scored by a formula of four attributes
loader: privml_cli.datasets.sets.rendered_photos:load
options: {photos: 400, seed: 0, votes: false}
features: block-statistics
