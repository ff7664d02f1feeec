"""Arranges cells and reported figures in the rows and columns that a layout asks for."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from privml_cli.layout import Layout
from privml_cli.report.contests import Contests, Figure, value_of
from privml_cli.report.entries import Entries
from privml_cli.report.headings import Labels
from privml_cli.report.model import NOTHING, Entry, Panel, Part, Row
from privml_cli.report.numbers import number
from privml_cli.result import Cell, Reported


def pivot(
    cells: Sequence[Cell], reported: Sequence[Reported], layout: Layout, labels: Labels
) -> Iterator[Panel]:
    """The layout's panels. Reported figures get rows of their own, under the measured ones."""
    given = [*layout.panels, *layout.rows, *layout.columns, *filter(None, [layout.join])]
    keys = [*layout.columns, *labels.varying(cells or reported, given)]
    layout = layout.model_copy(update={"columns": keys})
    figures: list[Figure] = [*cells, *reported]
    for items in labels.grouped(figures, layout.panels).values():
        yield _Pivot(items, layout, labels).panel()


class _Pivot:
    def __init__(self, items: list[Figure], layout: Layout, labels: Labels) -> None:
        self.items, self.layout, self.labels = items, layout, labels
        self.cells: list[Figure] = [item for item in items if isinstance(item, Cell)]
        self.columns = labels.grouped(items, layout.columns)
        self.entries = Entries(items, layout, labels)
        self.contests = Contests(items, layout, labels, self.entries.digits)

    def panel(self) -> Panel:
        layout, labels = self.layout, self.labels
        reported: list[Figure] = [item for item in self.items if isinstance(item, Reported)]
        rows = [
            self._row(items)
            for kind in (self.cells, reported)
            for items in labels.grouped(kind, layout.rows).values()
        ]
        placed = [*layout.rows, *layout.columns]
        panels = [key for key in layout.panels if key not in ("dataset", "metric")]
        quantities = ["metric"] if "metric" not in placed else []
        if layout.join and layout.join != "metric":
            quantities.append(layout.join)
        return Panel(
            title=": ".join(filter(None, [layout.title, self._names(panels)])),
            stub=tuple(map(labels.heading, layout.rows)),
            columns=self._columns(),
            rows=rows,
            dataset="" if "dataset" in [*placed, layout.join] else self._names(["dataset"]),
            quantity=self._names(quantities),
        )

    def _columns(self) -> list[tuple[str, ...]]:
        """Empty levels go, and the outer ones that span all columns become one."""
        columns = [self._headings(items[0]) for items in self.columns.values()]
        extras = [("Mean", self.layout.mean), ("Won", self.layout.wins)]
        columns += [("",) * (len(columns[0]) - 1) + (name,) for name, shown in extras if shown]
        levels = [level for level in zip(*columns, strict=True) if any(level)]
        while len(levels) > 2 and len({*levels[0]}) == len({*levels[1]}) == 1:
            levels[:2] = [(f"{levels[0][0]} · {levels[1][0]}",) * len(columns)]
        return list(zip(*levels, strict=True)) or [("",)] * len(columns)

    def _names(self, keys: list[str]) -> str:
        names = (
            "/".join(
                self.labels.phrase(key, items[0].coordinates.get(key))
                for items in self.labels.grouped(self.items, [key]).values()
            )
            for key in keys
        )
        return ", ".join(filter(None, names))

    def _headings(self, item: Figure) -> tuple[str, ...]:
        """From the top level down, blanks first. Bare numbers get their setting's name above."""
        headings = []
        for key in self.layout.columns:
            is_named = key in item.setting and self.labels.needs_heading(key)
            headings += [self.labels.heading(key) if is_named else "", self._name(item, key)]
        return tuple(sorted(headings, key=bool)) or ("",)

    def _name(self, item: Figure, key: str) -> str:
        if key == "method" and isinstance(item, Reported):
            return item.label
        return self.labels.name(key, item.coordinates.get(key))

    def _row(self, items: list[Figure]) -> Row:
        layout, first = self.layout, items[0]
        heads = [self._name(first, key) for key in layout.rows]
        section: object = self.labels.position(first, layout.rows[:-1][:1])
        if isinstance(first, Reported) and self.cells and heads:
            at = layout.rows.index("method") if "method" in layout.rows else -1
            heads[at], section = f"{heads[at]} (reported)".strip(), "reported"
        found = self.labels.grouped(items, layout.columns)
        entries = [self._entry(found.get(place, [])) for place in self.columns]
        if layout.mean:
            entries.append(self._mean(items))
        if layout.wins:
            last = layout.columns[-1:]
            counted = [item for item in items if all(key in item.coordinates for key in last)]
            entries.append((Part(str(sum(map(self.contests.is_first, counted)))),))
        return Row(tuple(heads), entries, section)

    def _entry(self, items: list[Figure]) -> Entry:
        entry = tuple(map(self._part, items))
        return NOTHING if set(entry) <= set(NOTHING) else entry

    def _part(self, item: Figure) -> Part:
        return self.entries.part(item, bold=self.layout.bold and self.contests.is_level(item))

    def _mean(self, items: list[Figure]) -> Entry:
        values = [value for value in map(value_of, items) if value is not None]
        if not len(values) == len(items) == len(self.columns):
            return NOTHING
        return (Part(number(fmean(values), self.entries.digits(items[0]))),)
