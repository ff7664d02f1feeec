"""A grid of equal plots, for figures that have one for each data set or method."""

from typing import Any

from matplotlib.figure import Figure


def plots(
    figure: Figure,
    count: int,
    per_row: int = 3,
    size: tuple[float, float] = (3.2, 2.8),
    **shared: Any,
) -> list[Any]:
    """`count` axes of `size` inches each; `shared` goes to `Figure.subplots`."""
    columns = max(min(count, per_row), 1)
    rows = max(-(-count // columns), 1)
    figure.set_size_inches(size[0] * columns, size[1] * rows)
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return axes[:count]
