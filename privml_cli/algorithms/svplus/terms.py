"""The hinges that labels and each form of privileged information (PI) put on the functions.

The predictor f holds the first places in v, one a row; the slack functions follow.
"""

from typing import Any

import numpy as np
from scipy import stats
from scipy.special import ndtri

from privml_cli.algorithms.svplus.problem import Hinges

PAIRS_PER_ROW = 3


def margin_hinges(
    sides: list[tuple[Any, np.ndarray]], annotated: np.ndarray, C: float, kappa: float
) -> list[Hinges]:
    """For each side (sign, margin): sign·f + ξ ≥ margin at a cost of kappa·C, and ξ ≥ 0.

    Each side has its own slack function ξ on the `annotated` rows. The other rows have none, and
    the cost C. A margin of NaN means no label.
    """
    size, hinges, floors = len(sides[0][1]), [], []
    is_plain = ~np.isnan(sides[0][1])
    is_plain[annotated] = False
    plain = np.flatnonzero(is_plain)
    for number, (sign, margin) in enumerate(sides):
        sign = np.broadcast_to(sign, size)
        slack = size + number * len(annotated) + np.arange(len(annotated))
        hinges += [
            Hinges.of((annotated, sign[annotated]), (slack, 1), margin[annotated], kappa * C),
            Hinges.of((plain, sign[plain]), (plain, 0), margin[plain], C),
        ]
        floors.append(Hinges.of((slack, 0), (slack, 1), 0, np.inf))
    return hinges + floors


def ordinal_hinges(
    grades: np.ndarray, y: np.ndarray, cost: float, share: float, rng: np.random.RandomState
) -> list[Hinges]:
    """f_i − f_j ≥ share·slope·(q_i − q_j) for random pairs that this puts above zero.

    q is a grade's normal score, and the slope is that of y on q, so the labels decide which way
    the grades run. The costs add up to `cost` for each graded row.
    """
    rows = np.flatnonzero(~np.isnan(grades))
    score = ndtri((stats.rankdata(grades[rows]) - 0.5) / max(len(rows), 1))
    labelled = ~np.isnan(y[rows])
    if len(np.unique(score[labelled])) < 2:
        return []
    centred = score[labelled] - score[labelled].mean()
    expected = score * (centred @ y[rows[labelled]]) / (centred @ centred)
    # Each row meets equally many others, which spreads the pairs more evenly than free draws.
    first = np.tile(np.arange(len(rows)), PAIRS_PER_ROW)
    second = np.concatenate([rng.permutation(len(rows)) for _ in range(PAIRS_PER_ROW)])
    lead = expected[first] - expected[second]
    first, second, lead = rows[first[lead != 0]], rows[second[lead != 0]], lead[lead != 0]
    each = cost * len(rows) / max(len(lead), 1)
    return [Hinges.of((first, np.sign(lead)), (second, -np.sign(lead)), share * abs(lead), each)]


def chance_of_high(attribute: np.ndarray, y: np.ndarray) -> np.ndarray:
    """P(y above its median | attribute = 0, then 1), with Laplace's smoothing."""
    is_high = y > np.nanmedian(y)
    having = [(attribute == value) & ~np.isnan(y) for value in (0, 1)]
    return np.array([(1 + is_high[rows].sum()) / (2 + rows.sum()) for rows in having])


def binary_hinges(
    attributes: np.ndarray, chances: np.ndarray, median: float, cost: float, margin: float
) -> list[Hinges]:
    """f_i lies `margin` above the median if an attribute makes a high y likely, else below.

    An attribute's hinge costs `cost`·|2·chance − 1|. Those that push one row the same way merge.
    """
    odds = 2 * np.where(attributes == 1, chances[:, 1], chances[:, 0]) - 1
    odds[np.isnan(attributes)] = 0
    hinges = []
    for sign in (1, -1):
        total = (sign * odds).clip(0).sum(axis=1)
        rows = np.flatnonzero(total)
        hinges.append(
            Hinges.of((rows, sign), (rows, 0), sign * median + margin, cost * total[rows])
        )
    return hinges
