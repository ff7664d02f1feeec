label: Emotions
kind: stand-in
summary: 593 pieces of music with 6 emotions
credit: Trohidis, Tsoumakas, Kalliris and Vlahavas; from the Mulan collection
terms: hosted under GPL-3
loader: privml_cli.datasets.sets.mulan:load
features: ""
requires: [emotions-test.arff, emotions-train.arff, emotions.xml]
downloads:
  - path: emotions-test.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/emotions/emotions-test.arff
    sha256: "f13d4b746b7b5c8eb484bd751d6ac463d4560dff998a93516a5c1fe35daf6c8f"
    bytes: 132007
  - path: emotions-train.arff
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/emotions/emotions-train.arff
    sha256: "bbe704106c79bb8fb99c1d1d2e9bde081d6a2daeb01f100862f11fd91a3c1f98"
    bytes: 252080
  - path: emotions.xml
    url: https://raw.githubusercontent.com/tsoumakas/mulan/43f6389095ad71984264db4387a8074b22bc7d4a/data/multi-label/emotions/emotions.xml
    sha256: "dbce8e6ccbbb2fcbfd9e9edbb230d7ed12692c6e13f59fdbc0161fa9b6cf2dc0"
    bytes: 323
