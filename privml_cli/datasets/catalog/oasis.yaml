label: OASIS
kind: stand-in
summary: 900 photos rated for beauty, valence and arousal
credit: Kurdi et al.; beauty by Brielmann and Pelli; rated by crowd workers
terms: for research
caution: Some photos show nudity or gore. They are deleted once their features are stored.
loader: privml_cli.datasets.sets.oasis:load
options: {votes: false}
requires: [OASIS.csv, means_per_image.csv, corrData.mat]
media: "*.jpg"
finish: privml_cli.datasets.sets.oasis:finish
finish_bytes: 86647895
downloads:
  - path: OASIS.csv
    url: https://raw.githubusercontent.com/bkurdi/shiny-server/1a3bcada01115bbe651bf0e69f7410c8ef63cc94/OASIS.csv
    sha256: "7f059c01d627739d0d64bf71ea7727ecec80df1e3e702007744e6fb6c6dffe5a"
    bytes: 78554
  - path: means_per_image.csv
    url: https://raw.githubusercontent.com/aenneb/OASIS-beauty/3751d2a38eae925b0ba1726a199f342425870d81/means_per_image.csv
    sha256: "8e566cf09a59e4cb02406c80b30670b2157e1cec5797864c2aea89d8b892cbd3"
    bytes: 78870
  - path: corrData.mat
    url: https://raw.githubusercontent.com/aenneb/OASIS-beauty/3751d2a38eae925b0ba1726a199f342425870d81/corrData.mat
    sha256: "1008608988606546d057161fa7ffd2b4fafe01c22397871e521db43b682f25d3"
    bytes: 1536295
