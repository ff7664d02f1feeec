label: Flags
kind: stand-in
summary: 194 national flags with 7 colours
credit: Gonçalves, Plastino and Freitas; from the Mulan collection
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load
features: ""
requires: [flags-test.arff, flags-train.arff, flags.xml]
downloads:
  - path: flags-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags-test.arff
    sha256: "09f6136fae47dcc2f0f491efd6401a11072cbfb0bfbb2666c63b35bb06aeeb16"
    bytes: 4218
  - path: flags-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags-train.arff
    sha256: "1861cdab7f8baf1aef6fb6198f304465ddfd99b7f9a435337c604119522df3c5"
    bytes: 7707
  - path: flags.xml
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/flags/flags.xml
    sha256: "7c9ed21a91b716b91f811323e20ee5a260ea2da62a5edcfeb1b91ec855a48f17"
    bytes: 304
