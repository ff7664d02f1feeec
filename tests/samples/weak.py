"""Items in three classes, of which few have a label."""

from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs

from privml_cli.storage.files import write

CLASSES = ["a_b & 50%", "=1+1", "Rosé"]
X, Y = make_blobs(60, centers=[[0, 0], [20, 0], [0, 20]], shuffle=False, random_state=0)
FEW = [0, 1, 20, 21, 40, 41]


def few_labels():
    rows = "".join(f"n{i},{a},{b}\n" for i, (a, b) in enumerate(X))
    Path("items.csv").write_text(f"id,width,height\n{rows}")
    few = "".join(f"n{i},{CLASSES[Y[i]]}\n" for i in FEW)
    Path("few.csv").write_text(f"id,label\n{few}", "utf-8")
    rows = "".join(f"{a},{b},{Y[i] if i in FEW else ''}\n" for i, (a, b) in enumerate(X))
    Path("partly.csv").write_text(f"width,height,kind\n{rows}")


def udlf_set(kind="matrix"):
    """Three classes of 20 in `set/`, as a `matrix`, an `npy` file or ranked `lists`."""
    y = np.arange(60) // 20
    points = 10 * y[:, None] + np.random.default_rng(0).normal(size=(60, 2))
    D = cdist(points, points)
    write(Path("set/lists_mpeg7.txt"), "".join(f"{i}.gif\n" for i in range(60)))
    write(Path("set/classes_mpeg7.txt"), "".join(f"{i}.gif:{y[i]}\n" for i in range(60)))
    if kind == "npy":
        np.save("set/cfd.npy", D)
    else:
        np.savetxt("set/cfd.txt", D.argsort(axis=1)[:, :30] if kind == "lists" else D, "%g")
