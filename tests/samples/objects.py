"""Tagged photos: a user's own, and VOC 2007 in its layout."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image

TAGS = ["ball", "=cone", "potted plant"]
#: A large dog at the edge, a small person in the centre (with a part), and a difficult cat.
OBJECTS = [("dog", 0, 0, 0, 100, 100), ("person", 0, 90, 40, 110, 60), ("cat", 1, 0, 0, 9, 9)]


def tagged_photos():
    """Each colour channel is one object, as bright as it is important."""
    rng, lines, rows = np.random.default_rng(0), ["photo,tags"], ["photo,r,g,b"]
    for folder in ("photos", "new-photos"):
        Path(folder).mkdir()
    for n in range(60):
        colour = rng.integers(150, 256, 3) * (rng.permutation(3) <= n % 2)
        Image.new("RGB", (4, 4), tuple(colour)).save(f"photos/{n}.png")
        lines.append(",".join([f"{n}.png", *(TAGS[i] for i in np.argsort(-colour) if colour[i])]))
        rows.append(",".join(map(str, [f"{n}.png", *colour])))
    Path("tags.csv").write_text("\n".join(lines))
    Path("features.csv").write_text("\n".join(rows))
    Image.new("RGB", (4, 4), (170, 0, 255)).save("new-photos/a.png")
    Image.new("RGB", (4, 4), (0, 220, 0)).save("new-photos/b.png")


def voc_archive(name, **lists):
    root = Path(name, "VOCdevkit/VOC2007")
    for folder in ("Annotations", "JPEGImages", "ImageSets/Main"):
        (root / folder).mkdir(parents=True)
    objects = "".join(
        f"<object><name>{name}</name><difficult>{hard}</difficult><part><name>head</name></part>"
        f"<bndbox><xmin>{a}</xmin><ymin>{b}</ymin><xmax>{c}</xmax><ymax>{d}</ymax></bndbox></object>"
        for name, hard, a, b, c, d in OBJECTS
    )
    size = "<size><width>200</width><height>100</height></size>"
    for part, numbers in lists.items():
        (root / f"ImageSets/Main/{part}.txt").write_text("".join(f"{n:06}\n" for n in numbers))
        for n in numbers:
            (root / f"Annotations/{n:06}.xml").write_text(
                f"<annotation>{size}{objects}</annotation>"
            )
            Image.new("RGB", (20, 10), (30 * n, 90, 9)).save(root / f"JPEGImages/{n:06}.jpg")
    return shutil.make_archive(f"site/{name}_06-Nov-2007", "tar", name)
