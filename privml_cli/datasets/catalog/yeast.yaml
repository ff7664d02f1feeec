label: Yeast
kind: stand-in
summary: 2,417 genes with 14 functions
credit: Elisseeff and Weston; from the Mulan collection
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load
features: ""
requires: [yeast-test.arff, yeast-train.arff, yeast.xml]
downloads:
  - path: yeast-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/yeast/yeast-test.arff
    sha256: "4aaac102bff9669a765bf0b378602e5cc8c3b181048282e2f003117b496d552a"
    bytes: 918515
  - path: yeast-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/yeast/yeast-train.arff
    sha256: "e759dc991ff54694a4ff9c4314f3be0d6fd2b1994a4b563f57e416394c6aebbd"
    bytes: 1501117
  - path: yeast.xml
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/yeast/yeast.xml
    sha256: "c3056cc26444b5158b1588d1b73bec9c45429e10f0957ad085903423cb81f247"
    bytes: 526
