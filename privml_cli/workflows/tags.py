"""Trains chapter 7's method on a user's tagged photos."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler, normalize

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.out_of_fold import tuned
from privml_cli.protocols.core.task import Scorer, Task

log = logging.getLogger(__name__)
FOLDS = 3
COSTS = [0.6, 0.2, 2.0, 6.0]  #: the first wins a tie
MAP = Scorer("map", 1, "privml_cli.metrics.retrieval:mean_ap", "decision_function")


def train_on_tags(data: Dataset, are_photos: bool, seed: int) -> dict[str, Any]:
    """The tuned `classifier`, and the `scaler` to give to `scaled`."""
    if len(data) < 2 * FOLDS or not np.ptp(data.y, axis=0).any():
        raise InputError(
            f"Training needs at least {2 * FOLDS} photos, not all with the same tags. "
            f"There are {len(data)}."
        )
    if data.y.sum(axis=1).max() < 2:
        log.info("No photo has two tags, so there is no order to learn from.")
    scaler = None if are_photos else StandardScaler().fit(data.X)
    estimator = "privml_cli.algorithms:OrdinalMultiLabelSVR"
    task = Task("all", estimator, tune=[{"C": COSTS}], metrics=[MAP], seed=seed, model_seed=seed)
    found = tuned(task, replace(data, X=scaled(data.X, scaler)), FOLDS)
    log.info(
        "%d photos, %d tags and %d ordered pairs. mAP %.1f%% on held-out photos, at the best of "
        "%d costs.",
        *data.y.shape, found.estimator.n_pairs_, 100 * found.score, len(COSTS),
    )  # fmt: skip
    return {"scaler": scaler, "classifier": found.estimator}


def scaled(X: np.ndarray, scaler: StandardScaler | None) -> np.ndarray:
    """Rows of about unit length: a backbone's as in the tables, a table's column by column."""
    return normalize(X) if scaler is None else scaler.transform(X) / X.shape[1] ** 0.5
