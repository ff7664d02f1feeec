label: Corel-1k
kind: stand-in
summary: 190 colour and texture features of 1,000 photos in 10 classes
credit: Wang et al.; the features are from the kirk86/ImageRetrieval repository
terms: none stated
loader: privml_cli.datasets.sets.image_databases:load_corel1k
features: colour-texture
requires: [dataset_with_img_names.mat]
downloads:
  - path: dataset_with_img_names.mat
    url: https://raw.githubusercontent.com/kirk86/ImageRetrieval/cab6a346bcd67035e7e657ceca4f955eb0405aea/dataset_with_img_names.mat
    sha256: "b4dc567add99f55b4c55aa13a5aaab65d03faf4aac62a408ffc7cc8195db9510"
    bytes: 1232682
