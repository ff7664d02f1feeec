label: Corel5k
kind: paper
summary: 5,000 stock photos in 50 classes, the first half of Corel-10k
credit: Liu and Yang
terms: none stated
loader: privml_cli.datasets.sets.corel5k:load
requires: [[5000.jpg, "features/*.npz", "*acc.txt", "*acc.npy"]]
media: ["*.jpg", "*acc.txt", "*acc.npy"]
media_of: {acc: ["*.jpg", "*acc.txt", "*acc.npy"]}
manual: download Corel-10k from ci.gxnu.edu.cn/cbir/Dataset.aspx, or the corel5k folder that github.com/UDLF/WSEF/tree/HEAD/datasets links to
