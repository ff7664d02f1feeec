label: Flowers17
kind: paper
summary: 1,360 photos of 17 kinds of flower
credit: Nilsback and Zisserman
terms: none stated
loader: privml_cli.datasets.sets.flowers17:load
requires: [[image_0001.jpg, "features/*.npz"]]
media: "image_*.jpg"
finish: privml_cli.datasets.sets.flowers17:finish
finish_bytes: 60599376
downloads:
  - path: files.txt
    url: https://raw.githubusercontent.com/yangxue0827/RCNN/4530523c6ae1108db622bd4f9ea76e0ae10fd6a5/17flowers/jpg/files.txt
    sha256: "0b094291e980cadc8b9355478e70e148f907b975f1c2474579c6e2ed77fb0ec8"
    bytes: 20399
