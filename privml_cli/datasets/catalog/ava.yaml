label: AVA
kind: paper
summary: 255,000 contest photos with votes from 1 to 10; 5% have style labels
credit: Murray, Marchesotti and Perronnin; voted on by members of dpchallenge.com
terms: the photographers keep their rights; no redistribution
loader: privml_cli.datasets.sets.ava:load
options: {votes: false}
requires: [AVA.txt, generic_test.jpgl, train.jpgl, train.lab, test.jpgl, test.multilab]
media: "*.jpg"
manual: get AVA_dataset and the photos through github.com/imfing/ava_downloader
