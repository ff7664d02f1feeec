"""Learns songs' emotions from audio, with elements and styles as privileged information."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from privml_cli.algorithms import SoftScaler
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.media import MUSIC, Media
from privml_cli.inputs.rated_songs import read_rated
from privml_cli.inputs.table import Source, read_table
from privml_cli.metrics.prediction import rmse
from privml_cli.protocols.core.out_of_fold import OutOfFold, tuned
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.workflows.catalogue import catalogue_set, check_known
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.scores import Score

log = logging.getLogger(__name__)
AFFECT = ("valence", "arousal")
FOLDS, LEAST_SONGS = 4, 8
EXACT_SONGS, COMPONENTS = 4000, 1024  #: beyond the first, Nyström features replace the kernel
RMSE = Scorer("rmse", -1, "privml_cli.metrics.prediction:rmse")


def train_emotions(
    audio: str | PathLike[str],
    ratings: Source | None = None,
    *,
    targets: Sequence[str] = (),
    id_column: str | None = None,
    seed: int = 0,
) -> Trained:
    """Train on a folder of songs and a table of their `ratings`, or on a set of the catalogue.

    `targets` are by default valence and arousal, or all of a set's. Each score is that of the best
    of six settings, on held-out artists if the table names them and otherwise on held-out songs.
    """
    if ratings is None:
        data = _of_catalogue(audio, targets)
    else:
        data = read_rated(Path(audio), read_table(ratings), targets or AFFECT, id_column)
    log.info("Privileged information: %s.", abridge(data.priv_names, 12))
    log.info("Scores are on held-out %s.", "songs" if data.groups is None else "artists")
    scaler = SoftScaler().fit(data.X)
    regressors, means, scores = {}, {}, []
    for name, y in zip(data.target_names, data.y.T, strict=True):
        rated = replace(data, X=scaler.transform(data.X), y=y).take(~np.isnan(y))
        found = _regressor(rated, name, seed)
        regressors[name], means[name] = found.estimator, rated.y.mean()
        scores.append(Score.of("RMSE", rmse, rated.y[found.rows], found.answers, means[name], name))
    parts = {"scaler": scaler, "regressors": regressors, "means": means}
    return Trained(
        Model("emotions", parts, Media(MUSIC), data.target_names, holds_rows=True), scores
    )


def _of_catalogue(name: str | PathLike[str], targets: Sequence[str]) -> Dataset:
    data = catalogue_set(name, "spectral", instead="Give a table of RATINGS too.")
    check_known(targets, data.target_names, name)
    chosen = tuple(targets) or data.target_names
    return replace(
        data, y=data.y[:, list(map(data.target_names.index, chosen))], target_names=chosen
    )


def _regressor(data: Dataset, name: str, seed: int) -> OutOfFold:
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
    return tuned(task, data, FOLDS)
