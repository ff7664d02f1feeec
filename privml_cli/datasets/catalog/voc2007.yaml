label: VOC 2007
kind: paper
summary: 9,963 photos with boxes around objects of 20 classes; the fetch brings the 5,011 of trainval
credit: Everingham, Van Gool, Williams, Winn and Zisserman; boxes by the PASCAL VOC annotators
terms: Flickr's terms apply to the photos
loader: privml_cli.datasets.sets.voc2007:load
options: {split: auto, order: auto}
requires:
  - ["ImageSets/Main/train.txt"]
  - ["ImageSets/Main/val.txt"]
  - ["Annotations/*.xml", Annotations.tar.gz]
media: "JPEGImages/*.jpg"
optional: [tags.csv, tags.txt]
finish: privml_cli.datasets.sets.voc2007:finish
downloads:
  - path: VOCtrainval_06-Nov-2007.tar
    url: https://thor.robots.ox.ac.uk/pascal/VOC/voc2007/VOCtrainval_06-Nov-2007.tar
    sha256: "7d8cd951101b0957ddfd7a530bdc8a94f06121cfc1e511bb5937e973020c7508"
    bytes: 460032000
    unpacked: true
