"""The table that `compare`, `vsvr` and their peers read."""

from pathlib import Path

import numpy as np
import pandas as pd


def save_table(path: Path, X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> str:
    """Returns the options that name the target and the privileged columns."""
    privileged = pd.DataFrame(Z).add_prefix("z")
    pd.DataFrame(X).add_prefix("x").join(privileged).assign(y=y).to_csv(path, index=False)
    return f"--target y --privileged {','.join(privileged)}"
