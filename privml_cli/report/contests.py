"""Which of a panel's figures are the best, and which cannot be told from them."""

from collections.abc import Callable, Iterator, Sequence

from privml_cli.layout import Layout
from privml_cli.report.headings import Labels
from privml_cli.result import Cell, Reported

Figure = Cell | Reported


class Contests:
    """All the figures shown compete, each with those of its own data set and metric."""

    def __init__(
        self,
        items: Sequence[Figure],
        layout: Layout,
        labels: Labels,
        digits: Callable[[Figure], int],
    ) -> None:
        self._first: set[int] = set()
        self._level: set[int] = set()
        ranked = [i for i in items if labels.metric(i.metric).sign and value_of(i) is not None]
        for rivals in labels.grouped(ranked, list(_shared_keys(layout))).values():
            if len(rivals) > 1:
                self._decide(rivals, labels.metric(rivals[0].metric).sign, digits(rivals[0]))

    def is_first(self, item: Figure) -> bool:
        """Whether nothing beats it as printed."""
        return id(item) in self._first

    def is_level(self, item: Figure) -> bool:
        """Whether it is first, or a test cannot tell it from the best.

        A figure with no test is level if a worse one is.
        """
        return id(item) in self._first or id(item) in self._level

    def _decide(self, rivals: list[Figure], sign: int, digits: int) -> None:
        def score(item: Figure) -> float:
            return sign * (value_of(item) or 0)

        best = max(rivals, key=score)
        told = {id(item): _is_told(item, best) for item in rivals}
        least = min(score(item) for item in rivals if item is best or told[id(item)] is False)
        for item in rivals:
            if not told[id(item)]:
                if round(score(item), digits) == round(score(best), digits):
                    self._first.add(id(item))
                if score(item) >= least:
                    self._level.add(id(item))


def _is_told(item: Figure, best: Figure) -> bool | None:
    return item.told_from(best) if isinstance(item, Cell) and isinstance(best, Cell) else None


def value_of(item: Figure) -> float | None:
    return item.value if isinstance(item, Reported) else item.mean


def _shared_keys(layout: Layout) -> Iterator[str]:
    """What rivals have in common.

    In the rows, `features` and the keys after `method` tell a method's variants apart, and those
    compete. A key before it makes blocks of rows, each with a best of its own.
    """
    rows = layout.rows
    if "method" in rows:
        rows = [key for key in rows[: rows.index("method")] if key != "features"]
    keys = ["dataset", "metric", *rows, *layout.columns, *filter(None, [layout.join])]
    return (key for key in keys if key != "method")
