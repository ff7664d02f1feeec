label: Scene
kind: stand-in
summary: colour features of 2,407 photos with 6 kinds of scene
credit: Boutell, Luo, Shen and Brown; from the Mulan collection
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load
features: ""
requires: [scene-test.arff, scene-train.arff, scene.xml]
downloads:
  - path: scene-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene-test.arff
    sha256: "ea38d20296b3ff7e220f477a3b802a9bcb2d768881fe6ee163efbc97ea527a42"
    bytes: 3090742
  - path: scene-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene-train.arff
    sha256: "b53ba93bdf412de922e3960389bcee24744fa3e872ce610511fc1d750888b64d"
    bytes: 3127968
  - path: scene.xml
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/scene/scene.xml
    sha256: "55d8b247b949ad5c52e5a73d8c6775ec6e5469ce9682465b45b333b68ee4bcc5"
    bytes: 285
