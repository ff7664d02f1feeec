"""What a protocol is told about one trial: the method, the metrics, the split and its seeds."""

import inspect
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.references import resolve
from privml_cli.storage.memo import seed_from


@dataclass(frozen=True)
class Scorer:
    """A metric as a protocol needs it. Without a `function`, the protocol measures it itself."""

    id: str
    sign: int = 1
    function: str | None = None
    response: str = "predict"

    def __call__(self, truth: Any, prediction: Any) -> Any:
        if self.function is None:
            raise InputError(f"Metric '{self.id}' has no `function`, which this protocol needs.")
        return resolve(self.function)(truth, prediction)


@dataclass(frozen=True)
class Task:
    split: str = "all"
    estimator: str | None = None
    params: dict[str, Any] = field(default_factory=dict)
    tune: list[dict[str, Any]] = field(default_factory=list)
    points: int = 16
    metrics: list[Scorer] = field(default_factory=list)
    seed: int = 0
    model_seed: int = 0
    device: str = "cpu"

    def rng(self, *names: object) -> np.random.Generator:
        """A random stream that depends on the spec's seed and `names`, never on the method."""
        return np.random.default_rng(seed_from(self.seed, *names))

    def build(self, **params: Any) -> Any:
        """A new, seeded estimator. `params` add to the spec's; `a__b` reaches a nested one."""
        if self.estimator is None:
            raise InputError("This protocol needs an `estimator` for each method.")
        return self._built({"estimator": self.estimator, "params": self.params | params})

    def candidates(self) -> list[dict[str, Any]]:
        """The settings to choose among: each grid's product, or Halton points if it has ranges."""
        return [setting for grid in self.tune or [{}] for setting in self._expand(grid)]

    def _expand(self, grid: dict[str, Any]) -> list[dict[str, Any]]:
        if all(isinstance(values, list) for values in grid.values()):
            return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
        from scipy.stats import qmc

        points = qmc.Halton(len(grid), scramble=False).fast_forward(1).random(self.points)
        names = sorted(grid)
        return [{k: _at(grid[k], u) for k, u in zip(names, point, strict=True)} for point in points]

    def _built(self, value: Any) -> Any:
        """`value`, with each `{estimator, params}` mapping in it made into an estimator."""
        if isinstance(value, list):
            return [self._built(item) for item in value]
        if not (isinstance(value, dict) and "estimator" in value):
            return value
        factory = resolve(value["estimator"])
        params = {key: self._built(item) for key, item in value.get("params", {}).items()}
        nested = {key: params.pop(key) for key in list(params) if "__" in key}
        given = {"random_state": seed_from(self.model_seed, self.split), "device": self.device}
        accepted = inspect.signature(factory).parameters
        estimator = factory(**{k: v for k, v in given.items() if k in accepted} | params)
        return estimator.set_params(**nested) if nested else estimator


def _at(values: list[Any] | dict[str, Any], share: float) -> Any:
    if isinstance(values, list):
        return values[int(share * len(values))]
    low, high = values["low"], values["high"]
    return float(low * (high / low) ** share if values["log"] else low + share * (high - low))
