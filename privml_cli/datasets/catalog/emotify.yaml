label: Emotify
kind: stand-in
summary: 400 clips in four genres, with the share of listeners who felt each of nine emotions
credit: Aljanaki, Wiering and Veltkamp; labelled by players of the Emotify game
terms: cite the authors
loader: privml_cli.datasets.sets.emotify:load
options: {refined: false}
features: spectral
requires: [data.csv]
media: "*.mp3"
finish: privml_cli.datasets.sets.emotify:finish
finish_bytes: 384400000   # 400 clips of 0.96 MB
downloads:
  - path: data.csv
    url: https://raw.githubusercontent.com/sergi-andreu/ProjectMusicInformatics/474daaaf11ed93e6ba42e098df3410b327c9fa9e/data/data.csv
    sha256: "32229d7329e1245af3f9bd2e7005f51e1c8582ae1e48b9afa5cacb8cdcb65d71"
    bytes: 402508
