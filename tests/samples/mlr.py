"""Items with ranked labels."""

import csv
from pathlib import Path

import numpy as np

LABELS = ["sky", "x|y", "=1+1"]
X = np.random.default_rng(0).normal(size=(120, 3))
RANKS = np.maximum(X, 0).round(3)
IDS = [f"item{row}" for row in range(len(X))]


def write_columns(name, header, *columns):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([header, *zip(*columns, strict=True)])


def ranked_items():
    write_columns("items.csv", ["id", "a", "b", "c"], IDS, *X.T)
    write_columns("ranks.csv", ["id", *LABELS], IDS[::-1], *RANKS[::-1].T)
    write_columns("new.csv", ["c", "id", "b", "a"], [0.7, -2], ["both", "none"], [-2, -2], [2, -2])
