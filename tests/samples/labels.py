"""Items and bags with several labels, of which some are missing."""

from pathlib import Path

import numpy as np
from scipy.io import savemat

from privml_cli.storage.files import write

MULAN = ["emotions", "scene", "yeast", "flags", "medical"]
#: Sixty items in four tight clusters, which two labels name.
TRUTH = np.array([[i % 2, i // 2 % 2] for i in range(60)])
POINTS = (TRUTH * [100, 1] + np.random.default_rng(0).normal(size=(60, 2)) * [5, 0.05]).round(2)
GAPS = np.column_stack([np.arange(60) % 5 == 0, np.arange(60) % 7 == 0])


def songs(no="0", yes="1", gap="", name="song {}"):
    labels = np.where(GAPS, gap, np.where(TRUTH, yes, no))
    rows = ([name.format(i), *map(str, POINTS[i]), *labels[i]] for i in range(60))
    return "song,tempo,energy,happy,loud\n" + "".join(",".join(row) + "\n" for row in rows)


def regions():
    """Each photo has two rows, far apart, and its labels in the first only."""
    firsts = [f"p{i},{x},{y},{'' if GAPS[i, 0] else a},{'' if GAPS[i, 0] else b}\n"
              for i, (x, y, a, b) in enumerate(zip(*POINTS.T, *TRUTH.T, strict=True))]  # fmt: skip
    seconds = [f"p{i},{x + 1},{y},,\n" for i, (x, y) in enumerate(POINTS)]
    return "photo,red,blue,sea,sand\n" + "".join(firsts + seconds[::-1])


def songs_arff():
    types = ["song string", "tempo real", "energy real", "happy {0,1}", "loud {0,1}"]
    header = "@relation songs\n" + "".join(f"@attribute {kind}\n" for kind in types) + "@data\n"
    write(Path("songs-train.arff"), header + songs(gap="?", name="'s {}'").partition("\n")[2])
    write(Path("songs.xml"), '<labels><label name="happy"/><label name="loud"/></labels>')


def benchmark_sets(site):
    """The files of the five multi-label sets and the three sets of bags, all of the same items."""
    points = np.abs(POINTS)
    plain = "@attribute x real\n@attribute y real\n"
    nested = f"@attribute id string\n@attribute bag relational\n{plain}@end bag\n"
    items = [f"{x},{y}" for x, y in points]
    for name in MULAN:
        _mulan(site / name, ["-train", "-test"], plain, items)
    bags = [f"b{i},'{item}\\n{item}'" for i, item in enumerate(items)]
    _mulan(site / "miml_birds", ["_random_80train", "_random_20test"], nested, bags)
    cells, signs = np.fromiter(points[:, None], object), 2 * TRUTH.T - 1
    savemat(site / "miml-text-data.mat", {"bags": cells, "target": signs})
    savemat(site / "miml-image-data.mat", {"bags": cells, "targets": signs})
    savemat(site / "10CV.mat", {"Indexes": np.arange(1, len(TRUTH) + 1)})


def _mulan(stem, parts, attributes, items):
    write(Path(f"{stem}.xml"), '<labels><label name="a"/><label name="b"/></labels>')
    header = f"@relation r\n{attributes}@attribute a {{0,1}}\n@attribute b {{0,1}}\n@data\n"
    rows = [f"{item},{a},{b}" for item, (a, b) in zip(items, TRUTH, strict=True)]
    for part, lines in zip(parts, [rows[:48], rows[48:]], strict=True):
        write(Path(f"{stem}{part}.arff"), header + "\n".join(lines))
