"""Rated photos: a user's own, and the four releases in their layouts."""

import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from privml_cli.datasets.sets.aadb import ATTRIBUTES
from privml_cli.storage.files import write

EVA_HEADER = (
    "image_id=user_id=score=difficulty=visual=composition=quality=semantic=vote_time=1=2=3=4"
)


def photo(brightness):
    Image.new("RGB", (40, 30), (round(255 * brightness),) * 3).save(buffer := BytesIO(), "JPEG")
    return buffer.getvalue()


def paint(path, light, colour=0.0):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (32, 24), (round(255 * light), round(255 * light * (1 - colour)), 0)).save(
        path
    )


def rated_photos():
    """Brighter is better. Attributes have gaps, and one rated photo is damaged."""
    lines = ["photo,score,light,colour", "broken.jpg,3,1,no"]
    for i in range(10):
        paint(f"photos/{'day' if i % 2 else 'night'}/p{i}.JPG", i / 10, i % 2)
        lines.append(f"p{i}.jpg,{1 + i},{i * 10 if i % 3 else ''},{'yes' if i % 2 else 'no'}")
    write(Path("ratings.csv"), "\n".join(lines))
    for name, light in {"=dark.png": 0.05, "<b>bright.jpg": 0.95, "x/middle.jpg": 0.5}.items():
        paint(f"holiday/{name}", light)
    for folder in ("photos", "holiday"):
        Path(folder, "broken.jpg").write_text("no photo")


def oasis_files(site):
    (site / "images").mkdir(parents=True)
    names = [f"{theme} {n}" for theme in ("Lake", "Dog", "Old barn", "Sun") for n in (1, 2)]
    affect, beauty = (
        [",Theme,Category,Valence_mean,Arousal_mean"],
        ["\ufeffitem,beauty_mean,Theme,,"],
    )
    for i, name in enumerate(names):
        (site / "images" / f"{name}.jpg").write_bytes(photo(i / 8))
        affect.append(f"I{i},{name} ,Scene,{1 + i / 2},{7 - i / 3}")
        beauty.append(f"{i},{1 + i * 0.7},{name.replace(' ', '')},,")
    (site / "OASIS.csv").write_bytes("\r".join(affect).encode())
    (site / "means_per_image.csv").write_bytes("\n".join(beauty).encode())
    (site / "corrData.mat").write_bytes(b"single votes, which table 5.3 does not read")
    return site


def aadb_archive(path):
    """The official lists, and photos of which the first is damaged."""
    splits = {"Train": range(6), "Validation": range(6, 9), "TestNew": range(8, 12)}
    with zipfile.ZipFile(path, "w") as archive:
        for i in range(12):
            content = photo(i / 12) if i else b"not a photo"
            archive.writestr(f"datasetImages_warp256/datasetImages_warp256/p{i}.jpg", content)
        for split, numbers in splits.items():
            for name in ["score", *ATTRIBUTES]:
                lines = "".join(f"p{i}.jpg {i / 12:.2f}\n" for i in numbers)
                archive.writestr(f"imgListFiles_label/imgList{split}Regression_{name}.txt", lines)


def ava_release():
    """Photo 100 + i has three votes for grade 1 + i // 3, and one for 10. Photo 101 is damaged."""
    lines = []
    for i in range(24):
        votes = 3 * np.eye(10, dtype=int)[i // 3] + np.eye(10, dtype=int)[9]
        lines.append(" ".join(map(str, [i + 1, 100 + i, *votes, 15, 0, 1396])))
        write(Path(f"release/images/{100 + i}.jpg"), photo(i / 24)[: 300 if i == 1 else None])
    files = {
        "AVA.txt": lines,
        "aesthetics_image_lists/generic_test.jpgl": range(100, 124, 4),
        "aesthetics_image_lists/animal_train.jpgl": [102],
        "style_image_lists/train.jpgl": [102, 103, 105],
        "style_image_lists/train.lab": [1, 14, 3],
        "style_image_lists/test.jpgl": [106],
        "style_image_lists/test.multilab": ["1 1" + " 0" * 12],
    }
    for name, rows in files.items():
        write(Path("release/AVA_dataset", name), "".join(f"{row}\n" for row in rows))


def eva_archive(path):
    """Two votes a photo. The photos are in an archive cut into parts, inside the download."""
    votes = [
        f"{500 + i}=E{user}={i // 2 + user}=3={1 + i // 6}=2=4={1 + 3 * user}=8.5=1=0=0=1"
        for user in (0, 1)
        for i in range(20)
    ]
    with zipfile.ZipFile(buffer := BytesIO(), "w") as photos:
        for i in range(20):
            photos.writestr(f"EVA_together/{500 + i}.jpg", photo(i / 20))
    with zipfile.ZipFile(path, "w") as release:
        release.writestr("eva-master/data/votes_filtered.csv", "\n".join([EVA_HEADER, *votes]))
        for number, part in enumerate(np.array_split(np.frombuffer(buffer.getvalue(), "B"), 7), 1):
            release.writestr(f"eva-master/images/EVA_together.zip.{number:03}", part.tobytes())
