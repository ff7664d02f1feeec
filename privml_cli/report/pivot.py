"""Arranges cells and reported figures in the rows and columns that a layout asks for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from privml_cli.layout import Layout
from privml_cli.report.headings import Labels
from privml_cli.report.model import Entry, Panel, Part, Row
from privml_cli.result import Cell, Comparison, Reported

Item = Cell | Reported
Place = tuple[int, ...]
MARKS = {"better": "†", "worse": "‡"}
NOTHING: Entry = (Part("–"),)


def number(value: float, digits: int, sign: str = "") -> str:
    return f"{value:{sign}z,.{digits}f}".replace("-", "−")


def varying(items: Sequence[Item], given: Sequence[str], labels: Labels) -> list[str]:
    """The coordinates that must join `given` before each item has a place of its own."""
    found: list[str] = []
    for key in dict.fromkeys(key for item in items for key in item.coordinates):
        places = {labels.position(item, [*given, *found]) for item in items}
        if len({labels.position(item, [*given, *found, key]) for item in items}) > len(places):
            found.append(key)
    return found


def grouped(items: Sequence[Item], keys: Sequence[str], labels: Labels) -> dict[Place, list[Any]]:
    groups = defaultdict(list)
    for item in items:
        groups[labels.position(item, keys)].append(item)
    return dict(sorted(groups.items()))


def pivot(
    cells: list[Cell], reported: list[Reported], layout: Layout, labels: Labels
) -> Iterator[Panel]:
    """The layout's panels. Reported figures get rows of their own, under the measured ones."""
    joined = [layout.join] if layout.join else []
    given = [*layout.panels, *layout.rows, *layout.columns, *joined]
    keys = [*layout.columns, *varying(cells or reported, given, labels)]
    layout = layout.model_copy(update={"columns": keys})
    for items in grouped([*cells, *reported], layout.panels, labels).values():
        yield _Pivot(items, layout, labels).panel()


class _Pivot:
    def __init__(self, items: list[Item], layout: Layout, labels: Labels) -> None:
        self.items, self.layout, self.labels = items, layout, labels
        self.cells = [item for item in items if isinstance(item, Cell)]
        self.columns = grouped(items, layout.columns, labels)
        self.best = self._best()
        named = {key for key, axis in labels.result.axes.items() if axis.names}
        pairs = (pair for item in items for pair in item.setting.items())
        self.bare = {key for key, value in pairs if isinstance(value, int | float)} - named

    def panel(self) -> Panel:
        layout, labels = self.layout, self.labels
        rows = [self._row(items) for items in grouped(self.cells, layout.rows, labels).values()]
        reported = [item for item in self.items if isinstance(item, Reported)]
        rows += [self._row(items) for items in grouped(reported, layout.rows, labels).values()]
        firsts = [items[0] for items in self.columns.values()]
        columns = [tuple(self._headings(item)) or ("",) for item in firsts]
        extras = ["Mean"] * layout.mean + ["First places"] * layout.wins
        columns += [("",) * (len(columns[0]) - 1) + (extra,) for extra in extras]
        return Panel(self._title(), tuple(map(labels.heading, layout.rows)), columns, rows)

    def _title(self) -> str:
        """The layout's title, and what all of the panel's cells have in common but do not show."""
        layout = self.layout
        implied = [k for k in ("dataset", "metric") if k not in layout.rows + layout.columns]
        keys = dict.fromkeys([*layout.panels, *implied, *filter(None, [layout.join])])
        names = (
            "/".join(dict.fromkeys(self._heading(item, key) for item in self.items)) for key in keys
        )
        return ": ".join(filter(None, [layout.title, ", ".join(filter(None, names))]))

    def _headings(self, item: Item) -> Iterator[str]:
        """From the top level down. Bare numbers get their setting's name above them."""
        for key in self.layout.columns:
            if key in self.bare:
                yield self.labels.heading(key) if key in item.coordinates else ""
            yield self._name(item, key)

    def _heading(self, item: Item, key: str) -> str:
        prefix = f"{self.labels.heading(key)} " * (key in self.bare and key in item.coordinates)
        return prefix + self._name(item, key)

    def _name(self, item: Item, key: str) -> str:
        if key == "method" and isinstance(item, Reported):
            return item.label
        return self.labels.name(key, item.coordinates.get(key))

    def _row(self, items: list[Item]) -> Row:
        layout, first = self.layout, items[0]
        heads = [self._name(first, key) for key in layout.rows]
        section: object = self.labels.position(first, layout.rows[:-1][:1])
        if isinstance(first, Reported):
            heads[-1:], section = [f"{' '.join(heads[-1:])} (reported)"], "reported"
        found = grouped(items, layout.columns, self.labels)
        entries = [
            tuple(map(self._part, found.get(place, ()))) or NOTHING for place in self.columns
        ]
        if layout.mean:
            values = [_value(item) for item in items]
            complete = len(items) == len(self.columns) and None not in values
            digits = self.labels.metric(first.metric).digits
            mean = fmean(value for value in values if value is not None) if complete else None
            entries.append(NOTHING if mean is None else (Part(number(mean, digits)),))
        if layout.wins:
            wins = str(sum(id(item) in self.best for item in items))
            entries.append((Part(wins),) if self._competes(first) else NOTHING)
        return Row(tuple(heads), entries, section)

    def _part(self, item: Item) -> Part:
        digits, layout = self.labels.metric(item.metric).digits, self.layout
        if isinstance(item, Reported):
            return Part(number(item.value, digits))
        if item.mean is None:
            text = "; ".join(dict.fromkeys(v for v in item.values if isinstance(v, str)))
            return Part(text, is_text=True) if text else NOTHING[0]
        test = item.comparison(layout.against)
        mark = MARKS.get(test.outcome, "") if test else ""
        if layout.show == "p":
            p = (test.p_holm if layout.adjusted else test.p) if test else None
            return (
                NOTHING[0] if p is None else Part("<0.001" if p < 0.001 else f"{p:.3f}", mark=mark)
            )
        if layout.show == "difference":
            return difference(test, digits)
        aside = []
        if layout.spread and item.spread is not None:
            aside.append(f"±{number(item.spread, digits)}")
        if layout.gain and test:
            aside.append(f"({number(test.difference, digits, '+')})")
        if item.published is not None:
            aside.append(
                f"{'≈' if item.verdict == 'matches' else '≠'}{number(item.published, digits)}"
            )
        return Part(
            number(item.mean, digits), layout.bold and id(item) in self.best, mark, " ".join(aside)
        )

    def _competes(self, item: Item) -> bool:
        """Controls and oracles cannot be deployed, so they are never the best."""
        return (
            isinstance(item, Cell)
            and item.role in {"proposed", "baseline"}
            and item.mean is not None
        )

    def _best(self) -> set[int]:
        """The cells that no other method beats at the same coordinates, as printed."""
        contests = defaultdict(list)
        for cell in filter(self._competes, self.cells):
            metric = self.labels.metric(cell.metric)
            if metric.sign:
                score = metric.sign * round(cell.mean or 0, metric.digits)
                by_row = "method" in self.layout.rows[-1:] or "method" not in self.layout.rows
                keys = [*self.layout.columns, *self.layout.rows[: None if by_row else 0], "metric"]
                place = self.labels.position(cell, [key for key in keys if key != "method"])
                contests[place].append((score, id(cell)))
        return {
            cell
            for contest in contests.values()
            for score, cell in contest
            if len(contest) > 1 and score == max(contest)[0]
        }


def difference(test: Comparison | None, digits: int) -> Part:
    """A paired difference, with the half-width of its interval."""
    if test is None:
        return NOTHING[0]
    reach = f"±{number(test.interval[1] - test.difference, digits)}" if test.interval else ""
    return Part(number(test.difference, digits, "+"), mark=MARKS.get(test.outcome, ""), aside=reach)


def _value(item: Item) -> float | None:
    return item.value if isinstance(item, Reported) else item.mean
