label: AADB
kind: paper
summary: 9,958 photos with a score and 11 attributes
credit: Kong et al.; rated by crowd workers; CSV files by Malu
terms: for research only
loader: privml_cli.datasets.sets.aadb:load
requires:
  - [imgListTrainRegression_score.txt, imgListTrainRegression_.csv]
  - [imgListValidationRegression_score.txt, imgListValidationRegression_.csv]
  - [imgListTestNewRegression_score.txt, imgListTestNewRegression_.csv]
media: "*.jpg"
manual: for the photos, get datasetImages_warp256.zip through github.com/aimerykong/deepImageAestheticsAnalysis
downloads:
  - path: imgListTrainRegression_.csv
    url: https://raw.githubusercontent.com/gautamMalu/Aesthetic_attributes_maps/f2462c92d414f9457a3babd32171b071e4703515/imgListTrainRegression_.csv
    sha256: "07307500e98dda012ec6baa49b9b4abe8152d4189d692d1461d1ee7758da0104"
    bytes: 762387
  - path: imgListValidationRegression_.csv
    url: https://raw.githubusercontent.com/gautamMalu/Aesthetic_attributes_maps/f2462c92d414f9457a3babd32171b071e4703515/imgListValidationRegression_.csv
    sha256: "eb9a9001762efe7fb353ce26445332577c9e1e890f0746e2a10db07a34db4659"
    bytes: 45115
  - path: imgListTestNewRegression_.csv
    url: https://raw.githubusercontent.com/gautamMalu/Aesthetic_attributes_maps/f2462c92d414f9457a3babd32171b071e4703515/imgListTestNewRegression_.csv
    sha256: "63c355e8dac4e90d11c3401d146bc27982245d4b4d5572b4019924ab82ef7d5b"
    bytes: 90288
