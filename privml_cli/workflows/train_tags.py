"""Learns to recognise tagged objects, with the tags' order as privileged information."""

import logging
from dataclasses import replace

import numpy as np
from sklearn.preprocessing import StandardScaler

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions
from privml_cli.inputs.media import Media
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source
from privml_cli.inputs.tagged_photos import read_tagged
from privml_cli.metrics.retrieval import mean_ap
from privml_cli.protocols.core.out_of_fold import tuned
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.workflows.answerers import unit_scaled
from privml_cli.workflows.catalogue import catalogue_set
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.scores import Score

log = logging.getLogger(__name__)
FOLDS = 3
COSTS = [0.6, 0.2, 2.0, 6.0]  #: the first wins a tie
MAP = Scorer("map", 1, "privml_cli.metrics.retrieval:mean_ap", "decision_function")


def train_tags(
    photos: Source,
    tags: Source | None = None,
    *,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
) -> Trained:
    """Train on photos or their features and their lists of `tags`, or on a set of the catalogue.

    The score is that of the best of four costs in cross-validation.
    """
    recipe: Schema | Media
    if tags is None:
        data = catalogue_set(photos, options.features, options.device, "Give a file of TAGS too.")
        if data.X_priv is None or data.X_priv.shape != data.y.shape:
            raise InputError(f"{photos} has no tagged photos. Choose voc2007.")
        recipe, id_name = Media(options.features, width=data.X.shape[1]), None
    else:
        read = read_tagged(photos, tags, options)
        data, recipe, id_name = read.data, read.items.recipe, read.items.id_name
    _check(data)
    scaler = StandardScaler().fit(data.X) if isinstance(recipe, Schema) else None
    estimator = "privml_cli.algorithms:OrdinalMultiLabelSVR"
    task = Task("all", estimator, tune=[{"C": COSTS}], metrics=[MAP], seed=seed, model_seed=seed)
    found = tuned(task, replace(data, X=unit_scaled(data.X, scaler)), FOLDS)
    log.info("%d photos, %d tags and %d ordered pairs.", *data.y.shape, found.estimator.n_pairs_)
    parts, about = (
        {"scaler": scaler, "classifier": found.estimator},
        {"least": int((data.y > 0).any(axis=1).all())},
    )
    model = Model("tags", parts, recipe, data.target_names, id_name=id_name, about=about)
    return Trained(model, [Score.of("mAP", mean_ap, data.y[found.rows], found.answers, 0.0)])


def _check(data: Dataset) -> None:
    if len(data) < 2 * FOLDS or not np.ptp(np.nan_to_num(data.y), axis=0).any():
        raise InputError(
            f"Training needs at least {2 * FOLDS} photos, not all with the same tags. "
            f"There are {len(data)}."
        )
    if np.nansum(data.y, axis=1).max() < 2:
        log.info("No photo has two tags, so there is no order to learn from.")
