label: DEAM
kind: stand-in
summary: 1,802 songs with one valence and arousal each, their artists and genres
credit: Aljanaki, Yang and Soleymani; rated by crowd workers
terms: non-commercial
loader: privml_cli.datasets.sets.deam:load
requires:
  - static_annotations_averaged_songs_1_2000.csv
  - static_annotations_averaged_songs_2000_2058.csv
  - metadata_2013.csv
  - metadata_2014.csv
  - metadata_2015.csv
media: [specteral_data.csv, "features/[0-9]*.csv", "*.mp3"]
media_of:
  opensmile-song: specteral_data.csv
  opensmile-frames: "features/[0-9]*.csv"
  spectral: "*.mp3"
manual: for the official frames or the audio, download them from cvml.unige.ch/databases/DEAM
downloads:
  - path: annotations/annotations averaged per song/song_level/static_annotations_averaged_songs_1_2000.csv
    url: https://raw.githubusercontent.com/bbaltaxe/Music_Emotion/9594e4fe2f8e0e4ea553648634ed4e3a06b9e7f4/data/static_annotations_averaged_songs_1_2000.csv
    sha256: "b07312724c1add58c09849eeee90c5b53cc54b5e4a97ff3e4f9505d5aa2a1b94"
    bytes: 37932
  - path: annotations/annotations averaged per song/song_level/static_annotations_averaged_songs_2000_2058.csv
    url: https://raw.githubusercontent.com/bbaltaxe/Music_Emotion/9594e4fe2f8e0e4ea553648634ed4e3a06b9e7f4/data/static_annotations_averaged_songs_2000_2058.csv
    sha256: "cf13c6f00dde646a71446f0bdb1fbcfc69fa6061a7cafe37c98c95f6d6f93138"
    bytes: 3565
  - path: metadata/metadata_2013.csv
    url: https://raw.githubusercontent.com/lbselfmade/Smartplay/cf3f862dd966128b83d4d681024c74761e70d135/data/metadata_2013.csv
    sha256: "f76ef0a563fbbaf437fb729991b78c26e040b668766e544b6dcb4d56dc843e90"
    bytes: 62972
  - path: metadata/metadata_2014.csv
    url: https://raw.githubusercontent.com/lbselfmade/Smartplay/cf3f862dd966128b83d4d681024c74761e70d135/data/metadata_2014.csv
    sha256: "cbb1f4fa81cc482493339122cbbd873d7af5ec473b1f9d50ebbb620936a8686f"
    bytes: 833630
  - path: metadata/metadata_2015.csv
    url: https://raw.githubusercontent.com/lbselfmade/Smartplay/cf3f862dd966128b83d4d681024c74761e70d135/data/metadata_2015.csv
    sha256: "c653768ecd2c7654c80dcec38c65a28b22070a4e90e63099f0695b2a2d4fd1a9"
    bytes: 5706
  - path: song_means/deam_features_74.csv
    url: https://raw.githubusercontent.com/lauechlo/Music-Emotion-Recognition-and-Playlist-Sequencing/523670085a0931749981c1de4e5b6f86fc5bb716/data/deam_features_74.csv
    sha256: "438f1bd1b8cdd747f94cb2faea0e884b0c9d0483b5ac6bea68bb41cdf50a2b27"
    bytes: 2499818
  - path: song_means/features.csv
    url: https://raw.githubusercontent.com/AnkS4/MusicEmotion/0f8a144e60d9122cb6eef28b5053e153fd34da47/data/features.csv
    sha256: "4d47cdb2a3d684013a5a45b132e9ace95840878007354e64caa38d5d350718d1"
    bytes: 593239
  - path: song_means/specteral_data.csv
    url: https://raw.githubusercontent.com/bbaltaxe/Music_Emotion/9594e4fe2f8e0e4ea553648634ed4e3a06b9e7f4/data/specteral_data.csv
    sha256: "b06be8c39b7ff8ae52ff1783023e5f9b1fb7a314ae3e4f607c6f1e66ca763d7c"
    bytes: 2677020
