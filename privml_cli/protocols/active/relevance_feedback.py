"""Image retrieval with rounds of relevance feedback."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import Field, PositiveInt
from sklearn.metrics.pairwise import euclidean_distances

from privml_cli.algorithms.active.designs import OptimalDesign
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.pool import PoolProtocol, checked_picks
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.task import Task


@dataclass(frozen=True)
class _Query:
    row: int
    label: float
    distance: np.ndarray  #: to each image of the database


class RelevanceFeedback(PoolProtocol):
    """Each round labels some of a query's best-ranked images, and the database is ranked anew.

    It calls `fit(database, queries=queries)` once, and `select(k, labelled, y, candidates)` each
    round. `labelled` starts with the query, numbered after the database's rows; `y` is 1 for its
    class and −1 for any other; `candidates` are unlabelled rows, the best ranked first.

    Every selector feeds the same learner, Laplacian least squares. It reports `map` for each round
    and for their mean, and `precision` for each round and scope. Given the images, the repeats are
    independent, so the paired tests need no correction and speak of these images only.
    """

    queries: int = Field(50, ge=1)  #: at most; they are drawn from the test rows
    rounds: int = Field(3, ge=1, le=1000)
    batch: int = Field(10, ge=0)  #: labels a round; 0 keeps the first ranking
    shortlist: int = Field(300, ge=1)  #: the best-ranked unlabelled images, to choose among
    scopes: list[PositiveInt] = [10, 20, 30, 50, 75, 100]
    smoothness: float = Field(0.01, ge=0)  #: of the learner, as is `ridge`
    ridge: float = Field(0.001, gt=0)

    def overlap(self, data: Dataset) -> float:
        return 0.0

    def describe(self, data: Dataset) -> str:
        if not self.batch:
            return ""
        return (
            f"{self.repeats} random splits, each with up to {self.queries} queries from outside "
            f"the database. Each round labels {self.batch} of the {self.shortlist} best-ranked "
            "unlabelled images."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        database, test = self.divide(data, task)
        queries = test.take(np.flatnonzero(np.isin(test.y, database.y))[: self.queries])
        if self.batch > self.shortlist or self.rounds * self.batch > len(database):
            raise InputError(f"The batches outnumber the shortlist or the {len(database)} images.")
        if not len(queries):
            raise InputError("No test row has a class that is in the database.")
        selector = task.build()
        selector.fit(database.X, queries=queries.X)
        learner = OptimalDesign(smoothness=self.smoothness, ridge=self.ridge)
        learner.fit(database.X, queries=queries.X)
        distances = euclidean_distances(queries.X, database.X)
        hits = [
            list(self._session(selector, learner, database, _Query(len(database) + row, *query)))
            for row, query in enumerate(zip(queries.y, distances, strict=True))
        ]
        return self._scored(np.array(hits))

    def _session(
        self, selector: Any, learner: OptimalDesign, database: Dataset, query: _Query
    ) -> Iterator[np.ndarray]:
        """After each round, which places of the ranking hold a relevant image."""
        relevant, distance = database.y == query.label, query.distance
        labelled, y = np.array([query.row]), np.ones(1)
        ranking = np.argsort(distance, kind="stable")
        for _ in range(self.rounds):
            candidates = ranking[~np.isin(ranking, labelled)][: self.shortlist]
            picks = selector.select(self.batch, labelled, y, candidates)
            picks = checked_picks(picks, self.batch, candidates)
            labelled = np.append(labelled, picks)
            y = np.append(y, np.where(relevant[picks], 1.0, -1.0))
            if y.min() < 0:
                ranking = np.argsort(-learner.estimate(labelled, y), kind="stable")
            elif self.batch:  # with positives alone the fit is flat: go by the nearest of them
                nearest = euclidean_distances(database.X[picks], database.X).min(axis=0)
                distance = np.minimum(distance, nearest)
                ranking = np.argsort(distance, kind="stable")
            yield relevant[ranking]

    def _scored(self, hits: np.ndarray) -> Outcome:
        """`hits` has an axis each for queries, rounds and places."""
        places = hits.shape[2]
        precision = hits.cumsum(axis=2) / np.arange(1, places + 1)
        average = precision.mean(axis=2, where=hits).mean(axis=0)
        outcome = Outcome()
        for turn in range(self.rounds):
            outcome.add("map", average[turn], round=turn + 1)
            for scope in self.scopes:
                if scope <= places:
                    value = precision[:, turn, scope - 1].mean()
                    outcome.add("precision", value, round=turn + 1, scope=scope)
        outcome.add("map", average.mean(), round="mean")
        return outcome
