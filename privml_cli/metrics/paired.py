"""Paired tests over splits. Plain Python, because importing SciPy would double a cached run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

ALPHA = 0.05


@dataclass(frozen=True)
class PairedTest:
    difference: float
    interval: tuple[float, float]
    t: float
    p: float


def corrected_t_test(differences: Sequence[float], overlap: float) -> PairedTest:
    """Nadeau and Bengio's two-sided test of two or more paired differences.

    `overlap` is test rows over training rows. It widens the variance for the rows that the splits
    share; 0 gives the plain paired t-test.
    """
    n = len(differences)
    mean = math.fsum(differences) / n
    variance = math.fsum((d - mean) ** 2 for d in differences) / (n - 1)
    error = math.sqrt((1 / n + overlap) * variance)
    t = mean / error if error else math.copysign(math.inf, mean) if mean else 0.0
    reach = t_critical(n - 1) * error
    return PairedTest(mean, (mean - reach, mean + reach), t, t_tails(t, n - 1))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted = [0.0] * len(p_values)
    running = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        running = max(running, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = running
    return adjusted


def t_tails(t: float, freedom: int) -> float:
    """P(|T| > |t|) for Student's t, by the finite series for whole degrees of freedom."""
    angle = math.atan(abs(t) / math.sqrt(freedom))
    odd = freedom % 2
    total, term = 0.0, math.cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= (power + 1) / (power + 2) * math.cos(angle) ** 2
    inside = math.sin(angle) * total
    return max(0.0, 1 - ((angle + inside) * 2 / math.pi if odd else inside))


@cache
def t_critical(freedom: int) -> float:
    """The half-width, in standard errors, of a 1 - ALPHA interval."""
    low, high = 0.0, 20.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if t_tails(middle, freedom) > ALPHA else (low, middle)
    return high
