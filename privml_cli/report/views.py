"""Shares a result's figures out between the table and its evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from privml_cli.layout import Layout
from privml_cli.report.entries import with_one_test
from privml_cli.report.headings import Labels
from privml_cli.report.model import Panel
from privml_cli.report.pivot import pivot
from privml_cli.report.verdicts import pi_panels
from privml_cli.result import Cell, Reported, Result
from privml_cli.vocabulary import selects

CONTROLS = {"control", "oracle"}


@dataclass(frozen=True)
class View:
    """A layout, and the figures that fall to it."""

    layout: Layout
    cells: list[Cell]
    controls: list[Cell] = field(default_factory=list)  #: those that it leaves to the evidence
    reported: list[Reported] = field(default_factory=list)

    def panels(self, labels: Labels) -> Iterator[Panel]:
        if self.layout.show == "verdicts":
            return pi_panels(self.cells, self.layout.title, labels)
        if self.layout.show == "value":
            return pivot(self.cells, self.reported, self.layout, labels)
        tests = [copy for cell in self.cells for copy in with_one_test(cell, self.layout.against)]
        return pivot(tests, [], self.layout, labels)


def views_of(labels: Labels) -> list[View]:
    """A view for each of the result's layouts that has something to show."""
    result, views = labels.result, []
    unplaced, aside = result.reported, _controls(result)
    for layout in result.layout:
        chosen = [c for c in result.cells if selects(layout.where, c.coordinates)]
        cells = [cell for cell in chosen if _has_what_it_shows(layout, cell)]
        plain = [cell for cell in cells if cell.method not in aside]
        if plain and not (layout.controls or layout.evidence or "method" in layout.where):
            cells, controls = plain, [cell for cell in cells if cell.method in aside]
        else:
            controls = []
        beside = _beside(unplaced, cells, layout, labels)
        unplaced = [figure for figure in unplaced if figure not in beside]
        if cells:
            views.append(View(layout, cells, controls, beside))
    return _with_all_data_shown(views, result)


def _controls(result: Result) -> set[str]:
    """The controls and oracles, but for those that the paper itself prints."""
    printed = [*result.reported, *(cell for cell in result.cells if cell.published is not None)]
    controls = {cell.method for cell in result.cells if cell.role in CONTROLS}
    return controls - {figure.method for figure in printed}


def _with_all_data_shown(views: list[View], result: Result) -> list[View]:
    """Only a stand-in's figures may all be left to the evidence, and only beside another table."""
    shown = {cell.dataset for view in views if not view.layout.evidence for cell in view.cells}
    optional = {name for name, info in result.datasets.items() if info.kind == "stand-in"}
    for position, view in enumerate(views):
        datasets = {cell.dataset for cell in view.cells}
        if view.layout.evidence and (not shown or datasets - shown - optional):
            layout = view.layout.model_copy(update={"evidence": False})
            views[position] = replace(view, layout=layout)
            shown |= datasets
    return views


def _has_what_it_shows(layout: Layout, cell: Cell) -> bool:
    if layout.show == "verdicts":
        return cell.pi_verdict is not None
    return layout.show == "value" or cell.comparison(layout.against) is not None


def _beside(
    reported: list[Reported], cells: list[Cell], layout: Layout, labels: Labels
) -> list[Reported]:
    """The reported figures that belong under a column of measured ones."""
    if layout.show != "value" or not layout.reported:
        return []
    keys = ["dataset", "metric", *layout.panels, *layout.columns]
    columns = labels.grouped(cells, keys)
    return [figure for figure in reported if labels.position(figure, keys) in columns]
