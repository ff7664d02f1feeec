"""From a result to what a referee asks for: claims, gains, controls, and where it all came from."""

from collections import defaultdict
from collections.abc import Iterator

from privml_cli.layout import Layout
from privml_cli.report.caption import CHOSEN, listed
from privml_cli.report.headings import Labels
from privml_cli.report.model import Evidence, Panel, sentence
from privml_cli.report.pivot import pivot
from privml_cli.report.verdicts import claim_note, claim_panel, judged_cells, pi_panels, pi_tests
from privml_cli.report.views import View, views_of
from privml_cli.result import Cell, Comparison, Gain, Result

KIND_NOTE = {
    "stand-in": "A stand-in is real data other than the paper's, so the figures do not compare.",
    "builtin": "Built-in data ships with privml, and is not the paper's.",
}


def build_evidence(result: Result) -> Evidence:
    labels = Labels(result)
    views = views_of(labels)
    judged = judged_cells(result)
    panels = [claim_panel(finding, labels) for finding in result.findings if finding.gains]
    if not any(view.layout.show == "verdicts" for view in views):
        panels += pi_panels(judged, "", labels)
    panels += [p for view in views if view.layout.evidence for p in view.panels(labels)]
    panels += [p for view in views for p in _controls(view, labels)]
    panels += _gains(views, judged, labels)
    panels += _reported(views, labels)
    notes = [
        *(claim_note(finding) for finding in result.findings if not finding.gains),
        *_tests(result),
        *_choices(labels),
        *_sources(result),
        _provenance(result),
    ]
    return Evidence([panel.fully_titled() for panel in panels], notes)


def _controls(view: View, labels: Labels) -> Iterator[Panel]:
    title = ": ".join(filter(None, ["Controls", view.layout.title]))
    layout = view.layout.model_copy(update={"title": title, "bold": False, "wins": False})
    return View(layout, view.controls).panels(labels)


def _gains(views: list[View], judged: list[Cell], labels: Labels) -> Iterator[Panel]:
    """The tests of the cells shown, by rival, but for those that another panel has."""
    told = {(id(cell), test.against) for cell in judged for test in pi_tests(cell)}
    for view in views:
        if view.layout.show in {"difference", "gain"}:
            tests = ((cell, cell.comparison(view.layout.against)) for cell in view.cells)
            told |= {(id(cell), test.against) for cell, test in tests if test}
    for view in views:
        by_rival = defaultdict(list)
        for cell in view.cells + view.controls:
            for test in cell.comparisons:
                if test not in pi_tests(cell)[1:] and (id(cell), test.against) not in told:
                    told.add((id(cell), test.against))
                    by_rival[test.against].append(cell)
        for rival, cells in by_rival.items():
            yield from View(_gain_layout(view.layout, rival, labels), cells).panels(labels)


def _gain_layout(layout: Layout, rival: str, labels: Labels) -> Layout:
    return Layout(
        title=f"Gain over {labels.name('method', rival)}",
        rows=[*layout.rows, *filter(None, [layout.join])],
        columns=layout.columns,
        panels=layout.panels,
        show="gain",
        against=rival,
    )


def _reported(views: list[View], labels: Labels) -> Iterator[Panel]:
    """The published figures that stand under no column."""
    placed = {id(figure) for view in views for figure in view.reported}
    reported = [figure for figure in labels.result.reported if id(figure) not in placed]
    layout = labels.result.layout[0]

    def given(keys: list[str]) -> list[str]:
        return [key for key in keys if any(key in figure.coordinates for figure in reported)]

    apart = Layout(
        title="Reported, on other data or with another protocol",
        rows=given(layout.rows) or ["method"],
        columns=list(dict.fromkeys(given(layout.panels + layout.columns))),
        join=layout.join,
        mean=layout.mean and not layout.panels,
        bold=False,
    )
    return pivot([], reported, apart, labels)


def _tests(result: Result) -> Iterator[str]:
    tests: list[Comparison | Gain] = [test for cell in result.cells for test in cell.comparisons]
    tests += [gain for finding in result.findings for gain in finding.gains]
    if any(test.interval for test in tests):
        yield (
            "Gains are signed so that more is better, and have their 95% interval in brackets. "
            f"† is better and ‡ worse at the 5% level. Test: {'; '.join(result.tests)}."
        )
    if any(test.outcome == "no gain" for test in tests):
        yield "“No gain” means that the interval rules out the smallest gain that matters."
    reasons = dict.fromkeys(test.reason for test in tests if test.reason)
    yield from (sentence(f"Not tested: {reason}") for reason in reasons)


def _choices(labels: Labels) -> Iterator[str]:
    result = labels.result
    own = {name for name, method in result.methods.items() if method.role != "control"}
    for choice in result.chosen:
        text = "Settings"
        if not own <= set(choice.methods):
            text += f" of {listed(labels.name('method', name) for name in choice.methods)}"
        if set(choice.datasets) != set(result.datasets):
            text += f", for {listed(labels.name('dataset', name) for name in choice.datasets)},"
        yield f"{text} were {CHOSEN[choice.where]}. {choice.note}".strip()


def _sources(result: Result) -> Iterator[str]:
    kinds = set(map(result.kind_of, result.datasets)) if result.source else set()
    yield from (note for kind, note in KIND_NOTE.items() if kind in kinds)
    told: dict[str, list[str]] = {}
    for info in result.datasets.values():
        if note := " ".join(info.notes):
            told.setdefault(note, []).append(info.label)
    yield from (f"{', '.join(names)}: {note}" for note, names in told.items())
    if rebuilt := [method.label for method in result.methods.values() if method.reconstruction]:
        yield f"Reconstructed from an abstract, not the authors' own method: {'; '.join(rebuilt)}."
    if oracles := [method.label for method in result.methods.values() if method.role == "oracle"]:
        yield f"Not deployable, as it sees what a user would not have: {'; '.join(oracles)}."
    yield from result.notes
    if cites := dict.fromkeys(figure.cite for figure in result.reported):
        yield f"Reported figures are quoted, not measured: {'; '.join(cites)}."


def _provenance(result: Result) -> str:
    origin = result.provenance
    versions = ", ".join(f"{name} {version}" for name, version in origin.versions.items())
    return f"{origin.trials:,} trials with seed {origin.seed}, on {origin.device}; {versions}."
