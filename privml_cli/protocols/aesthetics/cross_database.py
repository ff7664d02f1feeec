"""Training on one kind of photo and testing on another."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.splits import fold_maker, outline
from privml_cli.protocols.core.task import Scorer, Task

OTHERS = "Others"


class CrossDatabase(Holdout):
    """`holdout`, with its calls on an estimator, across two sets or one set's categories.

    A set with `extras["categories"]`, by id, and no split of its own stands in for several sets.
    Some groups of each category are held out. A model is tuned and fitted on the rest of each
    category in turn, and tested on all. The score is the mean over pairs of different categories.
    """

    #: Also report each pair, and each category's mean on the "Others": `trained_on`, `tested_on`.
    pairs: bool = False

    def splits(self, data: Dataset) -> list[str]:
        if _has_categories(data) and len(set(_categories(data))) < 2:
            raise InputError("Training across categories needs at least two of them.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        if not _has_categories(data):
            return super().describe(data)
        names = ", ".join(np.unique(_categories(data)))
        return (
            f"One set, not two: its categories ({names}) stand in for databases. A model is "
            "trained on one and tested on another, and the set's figure is the mean over those "
            f"pairs. {super().describe(data)}"
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        if not _has_categories(data):
            return super().run(data, task)
        categories = _categories(data)
        names, is_test = np.unique(categories).tolist(), self._held_out(data, categories, task)
        fits = {}
        for name in names:
            split = np.select([is_test, categories == name], ["test", "train"], "unused")
            fits[name] = super().run(replace(data, split=split), task)
        outcome = Outcome(notes=[note for fit in fits.values() for note in fit.notes])
        for term in fits[names[0]].diagnostics:
            values = [fit.diagnostics[term] for fit in fits.values() if term in fit.diagnostics]
            outcome.diagnostics[term] = fmean(values)
        blocks = Blocks.of(data, task, data.labelled)
        for scorer in task.metrics:
            scores = [_by_category(fit, scorer, categories, blocks) for fit in fits.values()]
            self._report(outcome, scorer.id, names, np.array(scores))
        return outcome

    def _held_out(self, data: Dataset, categories: np.ndarray, task: Task) -> np.ndarray:
        """A share of each category's groups. A group that spans categories is held out whole."""
        data, is_test = outline(data), np.zeros(len(data), bool)
        for name in np.unique(categories).tolist():
            rows = categories == name
            maker = fold_maker(data.take(rows))
            is_test[rows] = maker.holdout(self.test_size, task.rng(task.split, name)).test
        return is_test if data.groups is None else np.isin(data.groups, data.groups[is_test])

    def _report(self, outcome: Outcome, metric: str, names: list[str], scores: np.ndarray) -> None:
        """`scores` has an axis each for the category trained on, that tested on, and blocks."""
        on_others = (scores.sum(axis=1) - scores.diagonal().T) / (len(names) - 1)
        outcome.add_by_block(metric, on_others.mean(axis=0))
        if self.pairs:
            for trained, row, others in zip(names, scores, on_others, strict=True):
                for tested, values in zip([*names, OTHERS], [*row, others], strict=True):
                    outcome.add_by_block(metric, values, trained_on=trained, tested_on=tested)


def _has_categories(data: Dataset) -> bool:
    return data.split is None and "categories" in data.extras


def _categories(data: Dataset) -> np.ndarray:
    return np.array([data.extras["categories"][name] for name in data.ids.tolist()])


def _by_category(
    fit: Outcome, scorer: Scorer, categories: np.ndarray, blocks: Blocks
) -> list[np.ndarray]:
    truth, answer, rows = (fit.artifacts[name] for name in ("truth", scorer.response, "rows"))
    masks = (categories[rows] == name for name in np.unique(categories[rows]))
    return [blocks.take(rows[own]).scores(scorer, truth[own], answer[own]) for own in masks]
