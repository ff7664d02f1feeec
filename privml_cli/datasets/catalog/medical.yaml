label: Medical
kind: stand-in
summary: words of 978 clinical notes with 45 diagnoses
credit: Pestian et al.; from the Mulan collection
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load
features: ""
requires: [medical-test.arff, medical-train.arff, medical.xml]
downloads:
  - path: medical-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/medical/medical-test.arff
    sha256: "6be472e75a6c0b0916187f343a398011b1b26f8f0ddc682c575312ad3532f6c4"
    bytes: 99124
  - path: medical-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/medical/medical-train.arff
    sha256: "c764f45756ab1c553b8b4eaaf5605a5610a43bbbcf37492d0f1a12bf9c9e2244"
    bytes: 69680
  - path: medical.xml
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/medical/medical.xml
    sha256: "51fa9d5c09e48caff3f0a0c75db1c9aa85944f8e35451f3ad8bd56fc422286ce"
    bytes: 1818
