"""A picture of where a selector's picks lie in the pool."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.utils.extmath import randomized_svd

from privml_cli.report.drawing import COLOURS

MOST_NUMBERS = 50


def draw_pool(figure: Figure, X: np.ndarray, labelled: np.ndarray, picks: np.ndarray) -> None:
    """The items on their first two principal components; the first picks carry their rank."""
    centred = X - X.mean(axis=0)
    U, lengths, _ = randomized_svd(centred, min(2, *X.shape), random_state=0)
    places = np.pad(U * lengths, [(0, 0), (0, 2 - len(lengths))])
    shares = np.sum(places**2, axis=0) / (np.sum(centred**2) or 1)
    figure.set_size_inches(6.4, 5.4)
    axes, (x, y) = figure.subplots(), places.T
    axes.scatter(x, y, s=6, color="#BBBBBB", linewidths=0, label=f"Items ({len(X):,})")
    if len(labelled):
        label = f"Labelled ({len(labelled):,})"
        axes.scatter(x[labelled], y[labelled], s=16, color=COLOURS[0], marker="s", label=label)
    axes.scatter(x[picks], y[picks], s=28, color=COLOURS[1], label=f"Label next ({len(picks):,})")
    for rank, place in enumerate(places[picks[:MOST_NUMBERS]], 1):
        axes.annotate(str(rank), place, xytext=(3, 3), textcoords="offset points", fontsize=8)
    axes.set(
        xlabel=f"First principal component ({shares[0]:.0%} of the variance)",
        ylabel=f"Second principal component ({shares[1]:.0%})",
    )
    figure.legend(loc="outside upper center", ncols=3)
