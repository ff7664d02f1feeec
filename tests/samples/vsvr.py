"""A table with privileged columns."""

import numpy as np
import pandas as pd


def patients(rows=90, seed=0, columns=30):
    """Numbers, text, gaps, and rows that lack the target or the PI. The biopsy reads the noise."""
    rng = np.random.default_rng(seed)
    X, noise = rng.normal(size=(rows, columns)), rng.normal(size=rows)
    site = rng.choice(["north", "south", "east"], rows)
    clean = X.sum(axis=1) / 3 + (site == "north")
    table = pd.DataFrame(X).add_prefix("x").assign(
        name=[f"P{row}" for row in range(rows)], site=site, hospital=np.arange(rows) % 15,
        notes=rng.choice(["a", "b"], rows), biopsy=noise + 0.1 * rng.normal(size=rows),
        grade=np.digitize(clean, [-1, 0, 1]), outcome=100 + 10 * (clean + noise),
    )  # fmt: skip
    table.loc[:2, "outcome"] = table.loc[3:4, ["biopsy", "grade"]] = np.nan
    table.loc[5, ["x0", "site"]] = np.nan
    return table, 100 + 10 * clean
