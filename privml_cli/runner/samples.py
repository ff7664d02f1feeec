"""A cell's scores over its splits, and the test that suits them."""

from dataclasses import dataclass

import numpy as np

from privml_cli.metrics.paired import Estimate, block_test, t_test
from privml_cli.result import Cell, Outcome
from privml_cli.vocabulary import Metric

FEWEST_SEEDS = 3
#: Of the scores' size: a smaller standard error is rounding.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Sample:
    cell: Cell
    metric: Metric
    values: np.ndarray  #: one a split; NaN where there is no number
    without_blocks: np.ndarray | None  #: a row a split, and a column a block
    shared_rows: float  #: see `Protocol`, as for `overlap`
    overlap: float | None
    is_seeded: bool

    @property
    def is_fixed(self) -> bool:
        """Whether the splits differ only in their seeds."""
        return not self.shared_rows and self.overlap is None


@dataclass(frozen=True)
class Contrast:
    """One sample minus another, split by split. Without an `estimate`, `reason` says why."""

    differences: np.ndarray
    estimate: Estimate | None = None
    test: str = ""
    reason: str = ""


def contrast(ours: Sample, theirs: Sample | None = None) -> Contrast | None:
    """Against a rival, or else against 0. None if they have no split in common."""
    samples = [ours, theirs] if theirs else [ours]
    splits = min(len(sample.values) for sample in samples)
    differences = ours.values[:splits] - (theirs.values[:splits] if theirs else 0)
    known = ~np.isnan(differences)
    differences = differences[known]
    if not len(differences):
        return None
    if ours.metric.timing:
        return Contrast(differences, reason="it depends on the machine")
    if len(differences) < FEWEST_SEEDS and any(sample.is_seeded for sample in samples):
        return Contrast(differences, reason="a seeded method ran fewer than three times")
    blocks = [s.without_blocks[:splits] for s in samples if s.without_blocks is not None]
    overlaps = [s.overlap for s in samples if s.overlap is not None]
    if len(blocks) == len(samples) and blocks[0].shape == blocks[-1].shape:
        without = blocks[0] - blocks[1] if theirs else blocks[0]
        shared_rows = max(sample.shared_rows for sample in samples)
        estimate, test = block_test(differences, without[known], shared_rows), "block test"
    elif len(differences) < 2:
        return Contrast(differences, reason="there is one run, with no scores by block")
    elif len(overlaps) < len(samples):
        return Contrast(differences, reason="there are no scores by block")
    else:
        estimate = t_test(differences, max(overlaps))
        test = "corrected resampled t-test" if max(overlaps) else "paired t-test"
    if np.isnan(estimate.error):
        return Contrast(differences, reason="the score rests on one block of items")
    if estimate.error <= ROUNDING * abs(ours.cell.mean or 0):
        return Contrast(differences, reason="nothing varies")
    return Contrast(differences, estimate, test)


def outcome(gains: tuple[float, ...] | None, matters: float | None) -> Outcome:
    """What the ends of an interval say, where more is better. `no gain` needs `matters`."""
    if gains is None:
        return "not tested"
    if min(gains) > 0:
        return "better"
    if max(gains) < 0:
        return "worse"
    return "no gain" if matters is not None and max(gains) < matters else "no evidence"
