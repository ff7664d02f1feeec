"""Generated tasks whose privileged information (PI) is of a known kind."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset

FORMULA = "y = sin(1.5 x₁) + 0.7 x₂ + 0.5 x₃x₄ + noise, with five standard normal features."
REGRESSIONS = {
    "label-noise": "The noise has deviation 1, and the PI is a reading of it.",
    "noise-level": "The noise has deviation 0.35 exp(z), and the PI is z.",
    "clean-target": "The noise has deviation 1, and the PI is a reading of y without it.",
    "three-forms": "The noise has deviation 1. The continuous PI is a reading of it. The ordinal "
    "PI is one reading of y without it in five grades, and the binary PI another, cut at 0.",
}
CLASSIFICATIONS = {
    "clean-labels": "The label is the sign of w·x + noise, and the PI is w·x.",
    "clean-features": "The label is the sign of w·z, where z is the PI and x = z + noise.",
    "relevant-features": "The label is the sign of w·z, where the PI z is three fixed features.",
    "varying-features": "The label is the sign of w·z, where the PI z keeps three features that "
    "each row draws anew.",
    "largest-features": "The label says whether w·z is above its median, where the PI z is the "
    "row's three largest features.",
}


def load(source: Source, task: str, rows: int, seed: int) -> Dataset:
    return replace(draw(task, rows, np.random.default_rng(seed)), extras={"planted": task})


def draw(task: str, rows: int, rng: np.random.Generator) -> Dataset:
    """Rows of a task. A classification also draws its weights w."""
    if task in REGRESSIONS:
        return _regression(task, rows, rng)
    if task in CLASSIFICATIONS:
        return _classification(task, rows, rng)
    raise InputError(f"There is no task '{task}'. {suggest(task, REGRESSIONS | CLASSIFICATIONS)}")


def _regression(task: str, rows: int, rng: np.random.Generator) -> Dataset:
    X = rng.normal(size=(rows, 5))
    clean = np.sin(1.5 * X[:, 0]) + 0.7 * X[:, 1] + 0.5 * X[:, 2] * X[:, 3]
    noise, level = rng.normal(size=(2, rows))
    first, second, third = 0.2 * rng.normal(size=(3, rows))
    columns = {
        "label-noise": {"noise": noise + first},
        "noise-level": {"level": level},
        "clean-target": {"clean": clean + first},
        "three-forms": {
            "continuous": noise + first,
            "ordinal": np.digitize(clean + second, clean.std() * ndtri([0.2, 0.4, 0.6, 0.8])),
            "binary": clean + third > 0,
        },
    }[task]
    return Dataset(
        X=X,
        y=clean + noise * (0.35 * np.exp(level) if task == "noise-level" else 1),
        X_priv=np.column_stack(list(columns.values())),
        priv_names=tuple(columns),
        notes=(FORMULA, REGRESSIONS[task]),
    )


def _classification(task: str, rows: int, rng: np.random.Generator) -> Dataset:
    """The tasks of Lopez-Paz et al. (2016), with 50 standard normal features."""
    X, w = rng.normal(size=(rows, 50)), rng.normal(size=50)
    if task == "clean-labels":
        Z = X @ w[:, None]
        score = Z[:, 0] + rng.normal(size=rows)
    elif task == "clean-features":
        X, Z, score = X + rng.normal(size=X.shape), X, X @ w
    elif task == "relevant-features":
        Z, score = X[:, :3], X[:, :3] @ w[:3]
    elif task == "largest-features":
        Z = np.sort(X, axis=1)[:, :-4:-1]
        score = Z @ w[:3] - np.median(Z @ w[:3])
    else:
        Z = X * rng.permuted(np.tile(np.arange(50) < 3, (rows, 1)), axis=1)
        score = Z @ w
    notes = (CLASSIFICATIONS[task],)
    return Dataset(X=X, y=(score > 0).astype(int), X_priv=Z, classes=("0", "1"), notes=notes)
