from dataclasses import replace

import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.aesthetics.cross_database import CrossDatabase
from privml_cli.protocols.aesthetics.photo_holdout import PhotoHoldout
from privml_cli.protocols.core.task import Scorer, Task

SRCC = Scorer("srcc", 1, "privml_cli.metrics.prediction:srcc")
RIDGE = Task("repeat-0", "sklearn.linear_model:Ridge", metrics=[SRCC])


def three_tastes():
    """The score rises with x in categories a and b, and falls in c. Groups span categories."""
    x, ids = np.random.default_rng(0).normal(size=90), np.arange(90).astype(str)
    categories = np.repeat(["a", "b", "c"], 30)
    return Dataset(
        X=x[:, None],
        y=np.where(categories == "c", -x, x),
        ids=ids,
        groups=np.arange(90) % 45,
        extras={"categories": dict(zip(ids, categories, strict=True))},
    )


def test_each_pair_of_categories_and_their_means():
    scores = {
        tuple(at.values()): value
        for _, at, value in CrossDatabase(pairs=True).run(three_tastes(), RIDGE).scores
    }
    assert [scores["a", tested] for tested in ("a", "b", "c", "Others")] == [1, 1, -1, 0]
    assert [scores["c", tested] for tested in ("a", "b", "c", "Others")] == [-1, -1, 1, -1]
    overall = CrossDatabase().run(three_tastes(), RIDGE).scores
    assert overall == [("srcc", {}, pytest.approx(-1 / 3))]


def test_no_group_is_both_trained_and_tested_on(monkeypatch):
    data, seen = three_tastes(), {"fit": set(), "predict": set()}
    for call, found in seen.items():

        def spy(self, X, y=None, found=found):
            found.update(X[:, 0])
            return X[:, 0]

        monkeypatch.setattr(f"sklearn.linear_model.Ridge.{call}", spy)
    CrossDatabase().run(replace(data, X=data.groups[:, None]), RIDGE)
    assert seen["fit"].isdisjoint(seen["predict"])
    assert len(seen["fit"] | seen["predict"]) == 45


def test_the_table_says_that_categories_stand_in_for_sets():
    data = three_tastes()
    assert "its categories (a, b, c) stand in for databases" in CrossDatabase().describe(data)
    with pytest.raises(InputError, match="at least two"):
        CrossDatabase().splits(data.take(np.arange(30)))


def test_example_pictures_belong_to_their_scores():
    data = three_tastes()
    pictures = {
        name: np.full((2, 2), y) for name, y in zip(data.ids[::2], data.y[::2], strict=True)
    }
    kept = PhotoHoldout().run(replace(data, extras={"pictures": pictures}), RIDGE).artifacts
    truth = kept["truth"][kept["pictured"]].tolist()
    assert kept["pictures"][:, 0, 0].tolist() == truth == sorted(truth, reverse=True)
    assert len(truth) == 8
