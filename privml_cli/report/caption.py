"""The sentences of a caption: what the table shows, on which data, and how to read a cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from privml_cli.report.headings import Labels
from privml_cli.report.model import Panel
from privml_cli.report.views import View
from privml_cli.result import Cell, Result

#: How one data set of a kind is named, and how several are.
KINDS = {
    "stand-in": (
        "the stand-in {} in place of the paper's",
        "the stand-ins {} in place of the paper's",
    ),
    "builtin": ("the built-in set {}", "the built-in sets {}"),
}
CHOSEN = {
    "training rows": "chosen inside the training rows",
    "other data": "chosen on other data",
    "these items": "chosen on these same items",
    "published cells": "fitted to the published cells",
}
MOST_NAMES = 2


def listed(names: Iterable[str]) -> str:
    *most, last = dict.fromkeys(names)
    return f"{', '.join(most)} and {last}" if most else last


def subject(result: Result) -> str:
    return result.caption or result.title or result.id


def data(views: Sequence[View], result: Result) -> str:
    """Names the source, the data, what is reconstructed, and where settings were chosen."""
    cells = [cell for view in views for cell in view.cells]
    datasets, methods = {cell.dataset for cell in cells}, {cell.method for cell in cells}
    clauses = [_datasets(datasets, result), _rebuilt(methods, result), _chosen(cells, result)]
    return "; ".join(filter(None, [result.source and f"after {result.source}", *clauses]))


def key(views: Sequence[View], panels: Sequence[Panel], labels: Labels) -> Iterator[str]:
    """The clauses on what a cell holds, and on its marks."""
    quantity = panels[0].quantity if len(panels) == 1 else ""
    parts = [part for panel in panels for part in panel.parts()]
    yield from dict.fromkeys(filter(None, (_cells(view, quantity, labels) for view in views)))
    if any(view.layout.gain and cell.comparisons for view in views for cell in view.cells):
        yield "round brackets hold the difference from the reference, with its 95% interval"
    if any(view.layout.wins for view in views):
        yield "Won counts a row's first places"
    if any(cell.published is not None for view in views for cell in view.cells):
        yield "≈ and ≠ give the published figure, which the cell matches or differs from"
    if any(view.reported for view in views):
        yield "reported rows are quoted, not measured"
    yield from _marks(views, any(part.mark for part in parts), labels)


def bold(views: Sequence[View], panels: Sequence[Panel]) -> str:
    if not any(part.bold for panel in panels for part in panel.parts()):
        return ""
    if any(cell.beaten_by or cell.tied_with for view in views for cell in view.cells):
        return "bold marks the best, and what the test cannot tell from it"
    return "bold marks the best"


def _datasets(shown: set[str], result: Result) -> str:
    by_kind = defaultdict(list)
    for name, info in result.datasets.items():
        if name in shown:
            kind = result.kind_of(name)
            is_marked = kind == "builtin" or (kind in KINDS and result.source)
            by_kind[kind if is_marked else ""].append(info.label)
    groups = [
        KINDS[kind][len(names) > 1].format(listed(names)) if kind else listed(names)
        for kind, names in sorted(by_kind.items())
    ]
    return f"data: {', and '.join(groups)}" if groups else ""


def _rebuilt(shown: set[str], result: Result) -> str:
    names = [m.label for name, m in result.methods.items() if m.reconstruction and name in shown]
    verb = "are reconstructions" if len(names) > 1 else "is a reconstruction"
    return f"{_quoted(names)} {verb}" if names else ""


def _chosen(cells: list[Cell], result: Result) -> str:
    shown = {(cell.dataset, cell.method) for cell in cells}
    places = {c.where for c in result.chosen if shown.intersection(product(c.datasets, c.methods))}
    ways = [text for where, text in CHOSEN.items() if where in places]
    if len(ways) > 1:
        ways = [f"partly {way}" for way in ways]
        ways[1:] = [way.replace("chosen ", "") for way in ways[1:]]
    return f"settings were {listed(ways)}" if ways else ""


def _quoted(names: Iterable[str]) -> str:
    return listed(f"“{name}”" for name in names)


def _cells(view: View, quantity: str, labels: Labels) -> str:
    layout = view.layout
    if layout.show == "verdicts":
        return "gains have their 95% interval, and more is better"
    if layout.show == "p":
        kind = "Holm-adjusted" if layout.adjusted else "unadjusted"
        return f"cells give the {kind} two-sided p-value" + (f" for {quantity}" if quantity else "")
    if layout.show != "value":
        return f"{layout.show}s{f' in {quantity}' if quantity else ''} have their 95% interval"
    counts = {len(cell.numbers) for cell in view.cells if cell.numbers}
    splits = f"{max(counts)} splits" if len(counts) == 1 else "the splits"
    if counts <= {1}:
        return f"cells give {quantity}" if quantity else ""
    summary = "mean ± standard deviation" if layout.spread else "mean"
    return f"cells give {f'{quantity}, as ' if quantity else ''}the {summary} over {splits}"


def _marks(views: Sequence[View], has_marks: bool, labels: Labels) -> Iterator[str]:
    """Says who was tested against whom, so that no one reads a verdict into a missing mark."""
    tested: dict[str, dict[str, None]] = defaultdict(dict)  # the methods, by their rival
    for view in views:
        for cell in view.cells:
            if (test := cell.comparison(view.layout.against)) and test.p is not None:
                tested[test.against][cell.method] = None
    cells = [cell for view in views for cell in view.cells]
    if not tested:
        if any(cell.comparisons for cell in cells):
            yield "no difference could be tested"
        return
    methods = {method: None for group in tested.values() for method in group}
    details = [", ".join([*labels.result.tests, "at the 5% level"])]
    if {cell.method for cell in cells} - {*methods, *tested}:
        names = _method_names(methods, labels) if len(methods) <= MOST_NAMES else "some rows"
        details.append(f"tested for {names} only")
    lead = "† is better and ‡ worse than" if has_marks else "nothing differs significantly from"
    yield f"{lead} {_references(tested, labels)} ({'; '.join(details)})"


def _references(tested: dict[str, dict[str, None]], labels: Labels) -> str:
    """The rival of most methods, and then the exceptions."""
    (usual, _), *others = sorted(tested.items(), key=lambda pair: -len(pair[1]))
    if sum(len(methods) for _, methods in others) > MOST_NAMES:
        return "the method's own reference"
    exceptions = (
        f", or {_method_names([rival], labels)} for {_method_names(methods, labels)}"
        for rival, methods in others
    )
    return _method_names([usual], labels) + "".join(exceptions)


def _method_names(methods: Iterable[str], labels: Labels) -> str:
    return _quoted(labels.name("method", method) for method in methods)
