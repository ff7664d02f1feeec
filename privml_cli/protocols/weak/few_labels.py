"""Stratified folds with their roles swapped: one fold has labels, and all the others are scored."""

import hashlib
import inspect
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from privml_cli.algorithms.shared.collection import UNLABELLED, CollectionClassifier
from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.embedding import unit_rows
from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.classes import as_classes, for_classes
from privml_cli.protocols.core.fitting import prepared
from privml_cli.protocols.core.splits import count_copies, with_copies_grouped
from privml_cli.protocols.core.task import Task

#: At least this many neighbours are found, so that one search serves all methods and folds.
SHARED_DEPTH = 50
_last_search: dict[tuple[Any, ...], Neighbours] = {}


class SwappedFolds(Protocol):
    """The folds follow the order of the items, unshuffled, as in Presotto et al.

    Their labelled sets are disjoint. A copy of a labelled item is not scored, nor is the rest of
    its group.
    """

    folds: int = Field(10, ge=2, le=1000)
    first: int | None = Field(None, ge=1, exclude=True)  #: run only this many of the folds
    length: float | None = Field(None, gt=0)  #: scale each row of features to this length
    standardize: bool = False
    score_copies: bool = False  #: as the paper does; it flatters every method

    def splits(self, data: Dataset) -> list[str]:
        data = as_classes(data)
        if data.X is None or len(data.classes) < 2:
            raise InputError("This protocol needs features, and one class for each item.")
        sizes = np.bincount(data.y[data.labelled].astype(int))
        if (least := sizes[sizes > 0].min()) < self.folds:
            raise InputError(
                f"Class '{data.classes[list(sizes).index(least)]}' has {least} items, too few for "
                f"{self.folds} folds. Lower protocol.folds."
            )
        return [f"fold-{fold}" for fold in range(self.folds)][: self.first]

    def describe(self, data: Dataset) -> str:
        ran = min(self.first or self.folds, self.folds)
        folds = f"the first {ran} of {self.folds}" if ran < self.folds else str(self.folds)
        copies = ""
        if count := count_copies(data):
            fate = "scored too" if self.score_copies else "not scored"
            copies = f" {count:,} items are copies of others; those of a labelled one are {fate}."
        return (
            f"{len(data):,} items; {folds} stratified folds take turns to be the labelled set, "
            f"and all other items are scored.{copies}"
        )

    def given_labels(self, data: Dataset) -> list[np.ndarray]:
        """For each fold: the class of its items, and −1 for all others."""
        truth, rows = self.truth(data), np.flatnonzero(data.labelled)
        folds = FoldMaker(len(rows), strata=truth[rows]).unshuffled(self.folds)
        masks = (np.isin(np.arange(len(data)), rows[fold.test]) for fold in folds)
        return [np.where(mask, truth, UNLABELLED) for mask in masks]

    def truth(self, data: Dataset) -> np.ndarray:
        return np.where(data.labelled, as_classes(data).y, UNLABELLED).astype(int)

    def scored(self, data: Dataset, given: np.ndarray) -> np.ndarray:
        """The items that test a fold whose labels are `given`."""
        known = given != UNLABELLED
        if not self.score_copies and (units := units_of(data.X, data.groups)) is not None:
            known = np.isin(units, units[known])
        return data.labelled & ~known

    def features(self, data: Dataset) -> np.ndarray:
        X = prepared(data, data, self.standardize)[0].X
        if self.length is None or data.extras.get("distances"):
            return X
        return (self.length * unit_rows(X.astype(float))).astype(np.result_type(X, np.float32))

    def neighbours(self, data: Dataset, X: np.ndarray, k: int) -> Neighbours:
        """Each item's nearest, by the set's own `ranked_lists` if it has them. No label enters.

        The last search is kept for reuse.
        """
        depth, precomputed = min(max(k, SHARED_DEPTH), len(X) - 1), data.extras.get("distances")
        lists = data.extras.get("ranked_lists")
        if lists is not None and (len(lists) != len(X) or lists.shape[1] < depth):
            lists = None
        content = hashlib.sha256(np.ascontiguousarray(X).data).digest()
        key = (content, X.shape, depth, precomputed, lists is None)
        if (found := _last_search.get(key)) is None:
            if lists is None:
                source = data.X if precomputed else X
                found = nearest_neighbours(source, depth, precomputed=bool(precomputed))
            else:
                indices = lists[:, :depth].astype(np.intp)
                distances = [np.linalg.norm(X[column] - X, axis=1) for column in indices.T]
                found = Neighbours(indices, np.stack(distances, axis=1))
            _last_search.clear()
            _last_search[key] = found
        return found


class FewLabels(SwappedFolds):
    """Calls `fit(X, y)` on the labelled items, and then `predict(X)` on the others.

    privml's transductive estimators, and any under `unlabelled: keep`, are instead fitted on all
    items, with −1 in y for the unlabelled ones. Their `transduction_` is scored if they have one.
    A `fit` with a `neighbours` parameter is given each item's nearest, from the distances if the
    set is a distance matrix.
    """

    unlabelled: Literal["drop", "keep"] = "drop"
    #: Thin out the unlabelled items, up to this factor for the last class in a random order.
    imbalance: float = Field(1, ge=1)

    def run(self, data: Dataset, task: Task) -> Outcome:
        if len(settings := task.candidates()) > 1:
            raise InputError("This protocol does not tune. Use `vary` to compare settings.")
        data = with_copies_grouped(as_classes(data))
        blocks = Blocks.of(replace(data, X=None), task, data.labelled)
        data = replace(data, ids=np.arange(len(data)))
        given = self.given_labels(data)[int(task.split.removeprefix("fold-"))]
        if self.imbalance > 1:
            data, given = self._thinned(data, given, task.rng(task.split, "imbalance"))
        X, estimator = self.features(data), task.build(**settings[0])
        known = given != UNLABELLED
        if not (scored := self.scored(replace(data, X=None), given)).any():
            raise InputError("Every group has a labelled item, so none is left to score.")
        if self.unlabelled == "keep" or isinstance(estimator, CollectionClassifier):
            shared = {}
            if "neighbours" in inspect.signature(estimator.fit).parameters:
                shared["neighbours"] = self.neighbours(data, X, getattr(estimator, "k", 0))
            estimator.fit(X, given, **shared)
            labels = getattr(estimator, "transduction_", None)
        else:
            estimator.fit(X[known], given[known])
            labels = None
        test = replace(data, X=X, y=self.truth(data)).take(scored)
        outcome = Outcome(blocks=blocks.take(test.ids))
        answers = {} if labels is None else {"predict": np.asarray(labels)[scored]}
        for scorer in for_classes(task, data).metrics:
            if scorer.response not in answers:
                answers[scorer.response] = respond(estimator, scorer, test)
            outcome.measure(scorer, test.y, answers[scorer.response])
        return outcome

    def _thinned(
        self, data: Dataset, given: np.ndarray, rng: np.random.Generator
    ) -> tuple[Dataset, np.ndarray]:
        """The labelled items all stay, so they no longer tell the classes' sizes."""
        chances = rng.permutation(np.geomspace(1, 1 / self.imbalance, len(data.classes)))
        drawn = rng.random(len(data)) < chances[self.truth(data)]
        kept = drawn | (given != UNLABELLED) | ~data.labelled
        if data.extras.get("distances"):
            data = replace(data, X=data.X[:, kept])
        return data.take(kept), given[kept]
