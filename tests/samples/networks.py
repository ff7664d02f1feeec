"""Networks and expression studies with known modules."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

LEFT, RIGHT = list("abcde"), list("vwxyz")
LINKS = [*combinations(LEFT, 2), *combinations(RIGHT, 2), ("e", "v")]
FAMILY = ["FOS", "JUN", *(f"G{i}" for i in range(13))]


def write_rows(name, header, rows, separator=","):
    Path(name).write_text("\n".join(separator.join(map(str, row)) for row in [header, *rows]))
    return Path(name)


def study(seed, family=FAMILY):
    """Three families of 15 genes, each of which follows a signal of its own, or its opposite."""
    rng = np.random.default_rng(seed)
    signals = np.repeat(rng.normal(size=(3, 20)), 15, axis=0) * rng.choice([-1, 1], (45, 1))
    genes = [*family, *(f"H{i}" for i in range(30))]
    levels = signals + rng.normal(0, 0.2, signals.shape)
    return pd.DataFrame(levels, pd.Index(genes, object), [f"s{i}" for i in range(20)])


def expression_tables():
    study(0).to_csv("liver.csv", header=["control", "treated"] * 10)
    study(1).iloc[:0:-1].assign(about="a gene").to_csv("fat.csv")
    write_rows("go.gmt", ["other", "", "H1", "H2", "G1"], [["family", "a, b", *FAMILY, ""]], "\t")


def ties():
    noise = [(a, b, "noise") for a, b in zip(LEFT, RIGHT, strict=True)]
    links = [*LINKS, *combinations("hijklmno", 2), ("w", "h")]
    rows = [(a, b, network) for network in ("mail", "calls") for a, b in links]
    write_rows("ties.csv", ["source", "target", "network"], rows + noise)
