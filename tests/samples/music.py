"""Rated songs: a user's own, and the three releases in their layouts."""

from pathlib import Path

import numpy as np
import soundfile
from scipy.io import savemat

from benchmarks.clips import tune
from privml_cli.datasets.sets.deam import PROXIES

RATE = 22_050
SONGS = {2013: range(2, 22), 2014: range(1001, 1021), 2015: range(2001, 2005)}
IDS = [song for year in SONGS.values() for song in year]
COLUMNS = [*PROXIES.values(), "pcm_zcr_sma_amean", "pcm_zcr_sma_stddev"]
METADATA = {
    2013: "song_id,file_name,Artist,Song title,start,end,Genre",
    2014: "Id,Artist,Album,Track,Genre,segment start,segment end,last.fm labels",
    2015: "id,Filename,title,artist,album,genre,",
}


def save(path, samples):
    Path(path).parent.mkdir(exist_ok=True)
    soundfile.write(path, samples, RATE)


def rated_songs():
    """Major clips are rated happy and loud ones aroused, on 1..9."""
    rows = ["File,Valence,Arousal,Genre,Artist"]
    for n in range(16):
        mode, level = ["minor", "major"][n % 2], 0.02 + 0.012 * n
        save(f"songs/{n}.wav", tune(120, mode, level=level, seconds=3))
        rows.append(
            f"{n},{3 + 4 * (n % 2)},{1 + n / 2},{['folk', 'rock; pop', ''][n % 3]},A{n % 5}"
        )
    Path("ratings.csv").write_text("\n".join(rows))


def put(path, *rows, separator=","):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(separator.join(map(str, row)) + "\r\n" for row in rows))


def mood(song, time=0):
    return np.sin([song + time / 4, 2 * song + time / 3]).round(3) / 2


def deam_labels(root):
    """Each song has one rating, 5 + 4 mood."""
    level = f"{root}/annotations/annotations averaged per song/song_level/static_annotations"
    for part, songs in (("1_2000", IDS[:-4]), ("2000_2058", IDS[-4:])):
        header = ["song_id", " valence_mean", " valence_std", " arousal_mean"]
        rows = ([song, 5 + 4 * mood(song)[1], 1, 5 + 4 * mood(song)[0]] for song in songs)
        put(f"{level}_averaged_songs_{part}.csv", header, *rows)
    years = {
        2013: lambda s: [s, "f", f'"Band {s // 2}\t"', "t", 0, 1, '"\tBlues\t"'],
        2014: lambda s: [s, f"BAND {s - 1000}", "a", "t", "Hip-Hop-SoulRB", 0, 1, "jazz", "pop"],
        2015: lambda s: [s, "f", "t", f"Trio {s}", "n/a", "World/Folk", "rock"],
    }
    for year, row in years.items():
        put(
            f"{root}/metadata/metadata_{year}.csv",
            METADATA[year].split(","),
            *map(row, SONGS[year]),
        )


def deam_site():
    deam_labels("site")
    means = ([song, song, 2, 3, 4] for song in IDS[::-1])
    put("site/song_means/specteral_data.csv", ["song_id", *COLUMNS[:4]], *means)
    deviations = ([song, -song, 9] for song in IDS)
    put(
        "site/song_means/deam_features_74.csv", ["track_id", COLUMNS[4], "valence_std"], *deviations
    )
    put("site/song_means/features.csv", ["", "tempo"], *enumerate(range(100, 144)))


def deam_release():
    deam_labels("DEAM")
    for song in IDS:
        frames = ([t / 2, *mood(song, t / 2), song % 5, *mood(song, t / 2)] for t in range(40))
        put(f"DEAM/features/{song}.csv", ["frameTime", *COLUMNS], *frames, separator=";")
    for column, name in enumerate(["arousal", "valence"]):
        header = ["song_id", *(f"sample_{500 * t}ms" for t in range(30, 42))]
        rows = (
            [s, *(mood(s, t / 2)[column] for t in range(30, 42 if s > 2000 else 36))] for s in IDS
        )
        put(f"DEAM/annotations/dynamic (per second annotations)/{name}.csv", header, *rows)


def amg_release():
    rng = np.random.default_rng(0)
    cells, info = np.empty((40, 1), object), np.empty((40, 2), object)
    ratings = np.full((40, 5, 2), np.nan)
    for song in range(40):
        cells[song, 0], info[song] = rng.normal(size=(72, 9)), (f"Artist {song // 2}", "Title")
        ratings[song, :2] = mood(song)[::-1] + np.array([[0.1], [-0.1]])
    savemat("AMG1608.mat", {"feat_cell": cells, "song_info": info, "song_label": ratings})


def amg_songs():
    rows = (
        [f"{song}.mp3", 80 + song, "rock; pop" if song % 2 else "jazz"] for song in range(3, 41)
    )
    put("songs.csv", ["file", "tempo", "styles"], *rows)


def emotify_site():
    emotions = "amazement solemnity tenderness nostalgia calmness power joyful_activation tension"
    header = ["track id", " genre", *(f" {name}" for name in [*emotions.split(), "sadness"])]
    votes = [[1, "classical", *[1] * 9], [1, "classical", *[0] * 8, 1], [102, "rock", *[0] * 9]]
    put("site/data.csv", header, *votes)
    for clip, tempo in (("classical/1", 80), ("rock/2", 130)):
        Path(f"site/emotifymusic/{clip}").parent.mkdir(parents=True)
        soundfile.write(f"site/emotifymusic/{clip}.mp3", tune(tempo), 22_050)
