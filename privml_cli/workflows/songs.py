"""Trains chapter 6's method on a user's songs."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np

from privml_cli.algorithms import SoftScaler
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.prediction import pearson
from privml_cli.protocols.core.out_of_fold import tuned
from privml_cli.protocols.core.task import Scorer, Task

log = logging.getLogger(__name__)
FOLDS, LEAST_SONGS = 4, 8
EXACT_SONGS, COMPONENTS = 4000, 1024  #: beyond the first, Nyström features replace the kernel
RMSE = Scorer("rmse", -1, "privml_cli.metrics.prediction:rmse")


def train_on_songs(data: Dataset, seed: int) -> dict[str, Any]:
    """The features' `scaler`, and for each target its tuned model and its mean rating."""
    scaler = SoftScaler().fit(data.X)
    data = replace(data, X=scaler.transform(data.X))
    regressors = {
        name: _regressor(replace(data, y=y).take(~np.isnan(y)), name, seed)
        for name, y in zip(data.target_names, data.y.T, strict=True)
    }
    means = dict(zip(data.target_names, np.nanmean(data.y, axis=0), strict=True))
    return {"scaler": scaler, "regressors": regressors, "means": means}


def _regressor(data: Dataset, name: str, seed: int) -> Any:
    if len(data) < LEAST_SONGS or not np.ptp(data.y):
        raise InputError(
            f"'{name}' needs at least {LEAST_SONGS} rated songs, not all rated alike. "
            f"There are {len(data)}."
        )
    if data.groups is not None and len(np.unique(data.groups)) < FOLDS:
        data = replace(data, groups=None)
    unit, width = float(data.y.std()), data.X.shape[1]
    rank = COMPONENTS if len(data) > EXACT_SONGS else None
    parts = {
        "encoder": {"estimator": "privml_cli.algorithms:MixedRBM"},
        "regressor": {
            "estimator": "privml_cli.algorithms:SVRPlus",
            "params": {"kernel_priv": "linear", "n_components": rank},
        },
    }
    grid = {
        "regressor__C": [0.2 * unit, 0.7 * unit, 2.5 * unit],
        "regressor__gamma": [0.25 / width, 1 / width],
    }
    task = Task("all", "privml_cli.algorithms:EncodedPI", parts, [grid], metrics=[RMSE],
                seed=seed, model_seed=seed)  # fmt: skip
    found = tuned(task, data, FOLDS)
    log.info(
        "%s: RMSE %.3g and R %.2f on held-out %s, at the best of %d settings. The %d ratings have "
        "a deviation of %.3g.",
        name, found.score, pearson(data.y, found.answers),
        "songs" if data.groups is None else "artists", len(task.candidates()), len(data), unit,
    )  # fmt: skip
    return found.estimator
