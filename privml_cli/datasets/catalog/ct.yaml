label: CT slice
kind: stand-in
summary: CT slices of an abdomen, a head and a spine
credit: test files of the pydicom project, from NEMA and The Cancer Imaging Archive (TCIA)
terms: MIT; credit TCIA
loader: privml_cli.datasets.sets.ct:load
options: {slice: abdomen}
requires: [explicit_VR-UN.dcm, 693_UNCR.dcm, CT_small.dcm]
downloads:
  - path: explicit_VR-UN.dcm
    url: https://raw.githubusercontent.com/pydicom/pydicom-data/39a2eb31815eec435dc26c322c27aec5cfcbddb6/data/explicit_VR-UN.dcm
    sha256: "28c4a61022d7dbebec97e2f1bbdad0ed097bee2c62727c26a3f3720248c9c6e7"
    bytes: 186402
  - path: 693_UNCR.dcm
    url: https://raw.githubusercontent.com/pydicom/pydicom-data/39a2eb31815eec435dc26c322c27aec5cfcbddb6/data/693_UNCR.dcm
    sha256: "cc4cdd599231922ecf63de2ddacf03d51c4588805c9154c2eef1ff49c23b32be"
    bytes: 525986
  - path: CT_small.dcm
    url: https://raw.githubusercontent.com/pydicom/pydicom/v3.0.2/src/pydicom/data/test_files/CT_small.dcm
    sha256: "3dd31e5cc835b3f2cdd46c9da1982f59251e78518fefa8163d914631c66437d6"
    bytes: 39206
