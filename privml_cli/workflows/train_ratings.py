"""Learns to score photos from ratings, with their attributes as privileged information."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.algorithms import AttributeNet, FineTuning
from privml_cli.algorithms.shared.training_loop import weights_of
from privml_cli.errors import InputError, suggest
from privml_cli.features.backbones import Trunk
from privml_cli.features.extraction import extract
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items, are_photos, read_items
from privml_cli.inputs.media import Media
from privml_cli.inputs.rated_photos import read_ratings
from privml_cli.inputs.table import Source, is_same
from privml_cli.metrics.prediction import rmse, srcc
from privml_cli.progress import track
from privml_cli.workflows.catalogue import catalogue_set, check_known
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.scores import hold_out

#: Fine-tuning keeps up to 0.4 MB a photo in memory.
MOST_TUNED_PHOTOS = 30_000
#: The networks of tables 5.3 and 5.2, and the one without their further losses.
METHODS: dict[str, dict[str, Any]] = {
    "semi-supervised": {"adversarial_weight": 0.03, "reconstruction_weight": 1},
    "privileged": {
        "ranking_weight": 0.005,
        "similarity_weight": 0.02,
        "prior_weight": 10,
        "adversarial_weight": 0.03,
        "adversary": "labels",
    },
    "multi-task": {},
}


def train_ratings(
    photos: Source,
    ratings: Source | None = None,
    *,
    score: str = "score",
    attributes: Sequence[str] = (),
    method: str = "semi-supervised",
    epochs: int = 20,
    fine_tune: int = 0,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
) -> Trained:
    """Train on photos or their features and a table of `ratings`, or on a set of the catalogue.

    `fine_tune` is the number of the backbone's last blocks that are trained too. The scores are
    of the same method, trained once more with some photos held out.
    """
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. {suggest(method, METHODS)}")
    if ratings is None:
        items, data = _of_catalogue(photos, attributes, fine_tune, options)
    else:
        items, data = _of_files(photos, ratings, score, attributes, fine_tune, options)
    parameters = METHODS[method] if data.X_priv.size else {"attribute_weight": 0}

    def fitted(rated: Dataset) -> Model:
        network = AttributeNet(
            **parameters, epochs=epochs, device=options.device, random_state=seed % 2**32
        )
        tuning = (
            _fine_tuning([items.files[row] for row in rated.ids], fine_tune, options)
            if fine_tune
            else None
        )
        network.fit(rated.X, rated.y, X_priv=rated.X_priv, fine_tuning=tuning)
        recipe = items.recipe
        if tuning and isinstance(recipe, Media):
            recipe = replace(recipe, tuned=weights_of(tuning.encoder))
        names = [*rated.target_names, *rated.priv_names]
        return Model("ratings", network, recipe, names, id_name=items.id_name)

    def answer(training: Dataset, test: Dataset) -> np.ndarray:
        model = fitted(training)
        if fine_tune:
            files = [items.files[row] for row in test.ids]
            return model.predict(*files, device=options.device)[model.targets[0]]
        return model.estimator.predict(test.X)

    held = hold_out(data, answer, np.mean, seed, is_slow=bool(fine_tune))
    if held is None:
        return Trained(fitted(data), [])
    correlation = replace(held.score("SRCC", srcc), constant=0.0)
    return Trained(fitted(data), [held.score("RMSE", rmse), correlation])


def _of_files(
    photos: Source,
    ratings: Source,
    score: str,
    attributes: Sequence[str],
    fine_tune: int,
    options: ItemOptions,
) -> tuple[Items, Dataset]:
    read = read_ratings(ratings, score, attributes, options.id_column)
    if fine_tune and (not are_photos(photos) or read.count_photos() > MOST_TUNED_PHOTOS):
        raise InputError(
            f"--fine-tune needs a folder of photos, at most {MOST_TUNED_PHOTOS:,} of them rated."
        )
    items = read_items(
        read.table if is_same(photos, ratings) else photos, options, [read.table], read.names
    )
    return items, read.of(items)


def _of_catalogue(
    name: Source, attributes: Sequence[str], fine_tune: int, options: ItemOptions
) -> tuple[Items, Dataset]:
    if fine_tune:
        raise InputError("--fine-tune needs a folder of photos, and a table of their ratings.")
    data = catalogue_set(name, options.features, options.device, "Give a table of RATINGS too.")
    if data.y.ndim != 1 or data.X_priv is None:
        raise InputError(f"{name} has no rated photos. Choose aadb, ava, eva or oasis.")
    check_known(attributes, data.priv_names, name)
    chosen = tuple(attributes) or data.priv_names
    X_priv = data.X_priv[:, [data.priv_names.index(attribute) for attribute in chosen]]
    items = Items(Path(name), data.ids, data.X, Media(options.features, width=data.X.shape[1]))
    return items, replace(data, X_priv=X_priv, target_names=("score",), priv_names=chosen)


def _fine_tuning(photos: list[Path], blocks: int, options: ItemOptions) -> FineTuning:
    trunk = Trunk(options.features, blocks, options.device)
    return FineTuning(
        trunk.tail(),
        extract(photos, trunk).X,
        watch=lambda batches, steps: track(batches, "Fine-tuning", steps),
    )
