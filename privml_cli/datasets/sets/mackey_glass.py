"""The Mackey-Glass series, with values from the future as privileged information."""

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

PAST, HORIZON, FUTURE = np.arange(-3, 1), 5, np.array([3, 4, 6, 7])
DELAY, STEPS_PER_UNIT, TRANSIENT = 17, 10, 300


def load(source: Source, rows: int, noise: float, seed: int) -> Dataset:
    values = series(TRANSIENT + rows + FUTURE[-1])
    values += noise * np.random.default_rng(seed).normal(size=len(values))
    now = TRANSIENT + np.arange(rows)
    return Dataset(
        X=values[now[:, None] + PAST],
        y=values[now + HORIZON],
        X_priv=values[now[:, None] + FUTURE],
        priv_names=tuple(f"{ahead} ahead" for ahead in FUTURE),
        notes=("The last four values predict the one 5 ahead, and the PI is those 3, 4, 6 and 7 "
               "ahead. Splits are random, not chronological.",),
    )  # fmt: skip


def series(length: int) -> np.ndarray:
    """s′(t) = 0.2 s(t − 17) / (1 + s(t − 17)¹⁰) − 0.1 s(t) at whole times, by Euler's method."""
    lag = DELAY * STEPS_PER_UNIT
    values = [1.2] * (lag + 1)
    for _ in range(length * STEPS_PER_UNIT):
        now, then = values[-1], values[-1 - lag]
        values.append(now + (0.2 * then / (1 + then**10) - 0.1 * now) / STEPS_PER_UNIT)
    return np.array(values[lag::STEPS_PER_UNIT][:length])
