"""What a model of each task answers for a matrix of features, and how that is scored."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from sklearn.preprocessing import StandardScaler, normalize

from privml_cli.inputs.categories import codes_among, name_key
from privml_cli.inputs.rankings import ranks_of
from privml_cli.inputs.song_features import acoustic
from privml_cli.inputs.table import Table
from privml_cli.inputs.tagged_photos import tag_columns, tags_in
from privml_cli.inputs.yes_no import yes_or_no
from privml_cli.metrics.classes import brier_skill
from privml_cli.metrics.prediction import accuracy, error, rmse
from privml_cli.metrics.ranking import tau_b
from privml_cli.metrics.retrieval import mean_ap
from privml_cli.workflows.scores import Score

#: A value for each item, by heading.
Columns = dict[str, list[Any]]


@dataclass(frozen=True)
class Answers:
    columns: Columns
    values: np.ndarray  #: what is scored, with a row an item


@dataclass(frozen=True)
class Answerer(ABC):
    #: What the column of the items' names is called. None shows it only if it is asked for.
    heading: ClassVar[str | None] = None

    estimator: Any
    targets: list[str]
    classes: list[str]
    about: dict[str, Any]
    device: str

    @abstractmethod
    def answer(self, X: np.ndarray) -> Answers: ...

    def scores(self, table: Table, values: np.ndarray) -> list[Score]:
        """One for each target that `table` has values of."""
        found = []
        for name, own in zip(self.targets, values.reshape(len(table), -1).T, strict=True):
            if (
                table.has_target(name)
                and (given := ~np.isnan(truth := self._truth(table, name))).any()
            ):
                found.append(self._score(truth[given], own[given], name))
        return found

    def _truth(self, table: Table, name: str) -> np.ndarray:
        column = table.column(name)
        return column.numbers if column.is_numeric else yes_or_no(column)

    def _score(self, truth: np.ndarray, answers: np.ndarray, name: str) -> Score:
        return Score.of("RMSE", rmse, truth, answers, truth.mean(), name)


class Regression(Answerer):
    """The quantity, and its 90% interval if the estimator has `predict_interval`."""

    def answer(self, X: np.ndarray) -> Answers:
        values, name = self.estimator.predict(X), self.targets[0]
        columns = {name: values.tolist()}
        if hasattr(self.estimator, "predict_interval"):
            low, high = np.transpose(self.estimator.predict_interval(X)).tolist()
            columns |= {f"{name} 5%": low, f"{name} 95%": high}
        return Answers(columns, values)


class Classification(Answerer):
    """The class, and each class's probability if the estimator has `predict_proba`."""

    def answer(self, X: np.ndarray) -> Answers:
        codes = np.asarray(self.estimator.predict(X), int)
        columns: Columns = {self.targets[0]: [self.classes[code] for code in codes]}
        if hasattr(self.estimator, "predict_proba"):
            chances = np.zeros((len(X), len(self.classes)))
            chances[:, np.asarray(self.estimator.classes_, int)] = self.estimator.predict_proba(X)
            headings = (f"p({name})" for name in self.classes)
            columns |= dict(zip(headings, chances.round(6).T.tolist(), strict=True))
            return Answers(columns, np.column_stack([codes, chances]))
        return Answers(columns, codes[:, None])

    def scores(self, table: Table, values: np.ndarray) -> list[Score]:
        """`values` has the codes and then any probabilities, which face the classes' shares."""
        found, name = super().scores(table, values[:, 0]), self.targets[0]
        if found and values.shape[1] > 1:
            truth = self._truth(table, name)
            known = np.isin(truth, range(len(self.classes)))
            if len(np.unique(truth[known])) > 1:
                skill = 100 * brier_skill(truth[known], values[known, 1:])
                found.append(Score("Brier skill", skill, 0.0, int(known.sum()), name))
        return found

    def _truth(self, table: Table, name: str) -> np.ndarray:
        return codes_among(table.column(name), self.classes)

    def _score(self, truth: np.ndarray, answers: np.ndarray, name: str) -> Score:
        classes, counts = np.unique(truth, return_counts=True)
        return Score.of("accuracy", accuracy, truth, answers, classes[counts.argmax()], name)


class Ratings(Answerer):
    """A photo's score, and then its attributes."""

    heading = "photo"

    def answer(self, X: np.ndarray) -> Answers:
        values = np.column_stack([self.estimator.predict(X), self.estimator.predict_attributes(X)])
        return Answers(dict(zip(self.targets, values.round(5).T.tolist(), strict=True)), values)

    def scores(self, table: Table, values: np.ndarray) -> list[Score]:
        """The attributes are privileged, and so are not read."""
        return super().scores(table.without(self.targets[1:]), values)


class Emotions(Answerer):
    heading = "file"

    def answer(self, X: np.ndarray) -> Answers:
        X = self.estimator["scaler"].transform(acoustic(X).X)
        values = np.column_stack([self.estimator["regressors"][n].predict(X) for n in self.targets])
        return Answers(dict(zip(self.targets, map(_rounded, values.T), strict=True)), values)


class Ranking(Answerer):
    """All labels in order, the present ones first. Only those have a place."""

    heading = "item"

    def answer(self, X: np.ndarray) -> Answers:
        ranking = self.estimator.set_params(device=self.device).rank(X)
        measures = {"significance": ranking.scores, "uncertainty": ranking.deviations}
        present, listed = ranking.ranks > 0, []
        for item, order in enumerate(np.lexsort((-ranking.scores, ~present))):
            own = {k: _rounded(v[item, order], 5) for k, v in measures.items() if v is not None}
            places = [n + 1 if present[item, label] else None for n, label in enumerate(order)]
            columns = {"place": places, "label": [self.targets[label] for label in order]} | own
            listed.append(
                [
                    dict(zip(columns, row, strict=True))
                    for row in zip(*columns.values(), strict=True)
                ]
            )
        return Answers({"labels": listed}, ranking.ranks)

    def scores(self, table: Table, values: np.ndarray) -> list[Score]:
        names = self.about.get("columns", self.targets)
        if not all(name in table for name in names):
            return []
        labels, ranks = ranks_of(list(map(table.column, names)), self.about.get("cells", "auto"))
        truth = _aligned(ranks, labels, self.targets)
        return [Score.of("τb", tau_b, truth, values, constant_ranks(truth))]


class Tags(Answerer):
    """Those with a positive score, the highest first; one at least, if every training item had."""

    heading = "photo"

    def answer(self, X: np.ndarray) -> Answers:
        classifier, scaler = self.estimator["classifier"], self.estimator["scaler"]
        values = classifier.decision_function(unit_scaled(X, scaler))
        counts = (values > 0).sum(axis=1).clip(self.about["least"])
        orders = zip((-values).argsort(), counts, strict=True)
        tags = [[self.targets[tag] for tag in order[:count]] for order, count in orders]
        scores = [dict(zip(self.targets, row, strict=True)) for row in values.round(4).tolist()]
        return Answers({"tags": tags, "scores": scores}, values)

    def scores(self, table: Table, values: np.ndarray) -> list[Score]:
        if not tag_columns(table):
            return []
        lists = tags_in(table)
        is_tagged = ~np.isnan(lists.importance(np.arange(len(table)), len(table)))
        truth = _aligned(is_tagged, lists.tags, self.targets)
        return [Score.of("mAP", mean_ap, truth, values, 0.0)] if truth.any() else []


class Labels(Answerer):
    """A yes or no for each label, from a classifier of its own, and the probability of a yes."""

    def answer(self, X: np.ndarray) -> Answers:
        chances = np.column_stack([_chance_of_yes(own, X) for own in self.estimator])
        values, columns = (chances > 0.5).astype(int), {}
        for name, words, own in zip(self.targets, self.about["spellings"], values.T, strict=True):
            columns[name] = np.array(words)[own].tolist()
        headings = (f"p({name})" for name in self.targets)
        return Answers(
            columns | dict(zip(headings, chances.round(6).T.tolist(), strict=True)), values
        )

    def _truth(self, table: Table, name: str) -> np.ndarray:
        return yes_or_no(table.column(name)).clip(min=0)

    def _score(self, truth: np.ndarray, answers: np.ndarray, name: str) -> Score:
        return Score.of("error", error, truth, answers, truth.mean() > 0.5, name)


TASKS: dict[str, type[Answerer]] = {
    "regression": Regression,
    "classification": Classification,
    "ratings": Ratings,
    "emotions": Emotions,
    "ranking": Ranking,
    "tags": Tags,
    "labels": Labels,
}


def unit_scaled(X: np.ndarray, scaler: StandardScaler | None) -> np.ndarray:
    """Rows of about unit length: a backbone's as in the tables, a table's column by column."""
    return normalize(X) if scaler is None else scaler.transform(X) / X.shape[1] ** 0.5


def constant_ranks(ranks: np.ndarray) -> np.ndarray:
    """As many labels as an item has on average, in the order of their mean ranks."""
    absent = ranks.shape[1] - round(np.count_nonzero(ranks) / len(ranks))
    return (ranks.mean(axis=0).argsort().argsort() + 1 - absent).clip(min=0)


def _chance_of_yes(classifier: Any, X: np.ndarray) -> np.ndarray:
    """A label that never varied is stored as its one value."""
    return (
        classifier.predict_proba(X)[:, 1]
        if hasattr(classifier, "predict")
        else np.full(len(X), classifier)
    )


def _aligned(values: np.ndarray, labels: list[str], wanted: list[str]) -> np.ndarray:
    """A column of `values` for each of `wanted`; zeros where `labels` lack it."""
    columns = dict(zip(map(name_key, labels), values.T, strict=True))
    return np.column_stack([columns.get(name_key(name), np.zeros(len(values))) for name in wanted])


def _rounded(values: np.ndarray, digits: int = 4) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in values]
