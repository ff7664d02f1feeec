"""How each element and style goes with each emotion. No model is fitted."""

import math
from itertools import product

import numpy as np

from privml_cli.algorithms.music.rbm import binary_columns
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.paired import ALPHA, Estimate, holm
from privml_cli.metrics.prediction import srcc
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.task import Task

#: The names of each dimension's upper and lower end.
POLES = {
    "arousal": ("high arousal", "low arousal"),
    "valence": ("positive valence", "negative valence"),
}
#: The dimension that music psychology expects to rise with each element, and the words for that.
RULES = {
    "tempo": ("arousal", "fast: high arousal"),
    "mode": ("valence", "major: positive valence"),
    "brightness": ("arousal", "bright: high arousal"),
    "loudness": ("arousal", "loud: high arousal"),
    "pitch": ("arousal", "high: high arousal"),
}


class EmotionLinks(Protocol):
    """For each PI `column` and `target`: `srcc`, and for arousal and valence a `link` mark.

    A link needs a correlation of at least `least` in size, with p < 0.05 after Holm's correction.
    `rule` sets the textbook's rule against it.
    """

    least: float = 0.1

    def splits(self, data: Dataset) -> list[str]:
        if not (data.priv_names and data.target_names):
            raise InputError("The set has no elements or styles. Name its `privileged` columns.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        return f"{len(data):,} songs."

    def run(self, data: Dataset, task: Task) -> Outcome:
        y, is_style = data.y.reshape(len(data), -1), binary_columns(data.X_priv)
        cells = list(product(zip(data.priv_names, is_style, strict=True), data.target_names))
        tests = [_correlation(a, b) for a, b in product(data.X_priv.T, y.T)]
        adjusted = holm([p for _, p in tests])
        outcome, rules = Outcome(), []
        for ((name, style), target), (r, _), p in zip(cells, tests, adjusted, strict=True):
            at = {"kind": "style" if style else "element", "column": name}
            outcome.add("srcc", r, **at, target=target)
            sign = int(np.sign(r)) if abs(r) >= self.least and p < ALPHA else 0
            marks = {1: "✓·", 0: "··", -1: "·✓"} if style else {1: "↑↓", 0: "··", -1: "↓↑"}
            for pole, mark in zip(POLES.get(target, ()), marks[sign], strict=False):
                outcome.add("link", mark, **at, pole=pole)
            if name in RULES and RULES[name][0] == target:
                found = {1: "found", 0: "not found", -1: "contradicted"}[sign]
                rules.append((f"{RULES[name][1]} ({found})", at))
        for rule, at in rules:
            outcome.add("rule", rule, **at, pole="textbook rule")
        outcome.artifacts = {
            "styles": np.array(data.priv_names)[is_style],
            "members": data.X_priv[:, is_style] == 1,
            "targets": np.array(data.target_names),
            "truth": y,
        }
        return outcome


def _correlation(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Spearman's correlation over the rows that have both values, and its two-sided p."""
    known = ~np.isnan(a + b)
    if (freedom := int(known.sum()) - 2) < 1:
        return 0.0, 1.0
    r = srcc(a[known], b[known])
    return r, Estimate(r, math.sqrt(max(1 - r * r, 1e-15) / freedom), freedom).p
