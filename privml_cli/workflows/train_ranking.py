"""Learns which labels items have, and in what order."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from privml_cli.algorithms import MultiLabelRanker
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, read_items
from privml_cli.inputs.media import Media
from privml_cli.inputs.rankings import Cells, read_rankings
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source, is_same, read_table
from privml_cli.metrics.ranking import tau_b
from privml_cli.workflows.answerers import constant_ranks
from privml_cli.workflows.catalogue import catalogue_set
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.scores import hold_out

log = logging.getLogger(__name__)
#: CRPC has an output for each pair of labels: 131 million weights at this many.
MAX_CRPC_LABELS = 1000


def train_ranking(
    source: Source,
    ranks: Source | None = None,
    *,
    labels: Sequence[str] = (),
    cells: Cells = "auto",
    method: str = "gmlr",
    strong: bool = True,
    epochs: int | None = None,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
) -> Trained:
    """Train on items and a table of their `ranks`, or on a set of the catalogue.

    `labels` are the columns of `ranks` to read, and `cells` says what they hold. The score is of
    the same method, trained once more with some items held out.
    """
    recipe: Schema | Media
    about: dict[str, Any] = {}
    if ranks is None:
        data = catalogue_set(source, options.features, options.device, "Give a table of RANKS too.")
        if data.y.ndim != 2:
            raise InputError(f"{source} has no ranked labels. Choose nsid or avdp.")
        recipe, id_name = Media(options.features, width=data.X.shape[1]), None
    else:
        table = read_table(ranks, empty_rows=True)
        if is_same(source, ranks) and not (labels or table.arrays):
            raise InputError(
                f"{table.path} holds features too. Name its label columns with --labels."
            )
        rankings = read_rankings(table, options.id_column, labels, cells)
        if method == "crpc" and len(rankings.labels) > MAX_CRPC_LABELS:
            raise InputError(f"CRPC takes at most {MAX_CRPC_LABELS:,} labels. Use --method gmlr.")
        withheld = [*rankings.columns, *rankings.labels]
        items = read_items(table if is_same(source, ranks) else source, options, [table], withheld)
        data = Dataset(*rankings.of(items, options.id_column), target_names=tuple(rankings.labels))
        recipe, id_name = items.recipe, items.id_name
        about = {"columns": rankings.columns, "cells": cells}

    def fitted(ranked: Dataset) -> MultiLabelRanker:
        ranker = MultiLabelRanker(
            method, strong, standardize=isinstance(recipe, Schema), epochs=epochs,
            device=options.device, random_state=seed % 2**32,
        )  # fmt: skip
        return ranker.fit(ranked.X, ranked.y)

    def answer(training: Dataset, test: Dataset) -> np.ndarray:
        return fitted(training).predict(test.X)

    held = hold_out(data, answer, constant_ranks, seed, is_slow=data.X.ndim > 2)
    model = Model("ranking", fitted(data), recipe, data.target_names, id_name=id_name, about=about)
    log.info("Trained on %d items with %d labels.", *data.y.shape)
    return Trained(model, [held.score("τb", tau_b)] if held else [])
