"""Holdout for an estimator that chooses among methods within its training rows."""

from typing import Any

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Task


class MethodChoice(Holdout):
    """Scores `predict(X)` at the coordinate `family: chosen`.

    If the estimator has `estimators_`, as `PrivilegedSearch` does, `predict(X, name)` is scored at
    `family: name` for each of its keys, and `method_` is kept as the artifact `choice`.
    """

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        families = list(estimator.estimators_) if hasattr(estimator, "method_") else []
        predictions = {name: estimator.predict(test.X, name) for name in families}
        if families:
            outcome.artifacts["choice"] = np.array(estimator.method_)
            predictions["chosen"] = predictions[estimator.method_]
        else:
            predictions["chosen"] = estimator.predict(test.X)
        for name, predicted in predictions.items():
            for scorer in task.metrics:
                outcome.measure(scorer, test.y, predicted, family=name)
