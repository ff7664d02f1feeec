"""From a result to the table model: panels, warnings and notes."""

from collections.abc import Iterator
from typing import Any

from privml_cli.layout import Layout
from privml_cli.report.headings import Labels
from privml_cli.report.model import Panel, Part, Row, Table
from privml_cli.report.pivot import difference, grouped, pivot, varying
from privml_cli.result import Cell, Reported, Result
from privml_cli.vocabulary import selects

KIND_NOTE = {
    "stand-in": "A stand-in is real data other than the paper's, so the figures do not compare.",
    "builtin": "Built-in data ships with privml, and is not the paper's.",
}


def build_table(result: Result) -> Table:
    labels = Labels(result)
    layouts = list(result.layout)
    if not any(layout.show == "verdicts" for layout in layouts):
        layouts.append(Layout(show="verdicts", where={"metric": next(iter(result.metrics))}))
    panels: list[Panel] = []
    unplaced = list(result.reported)
    for layout in layouts:
        cells = [cell for cell in result.cells if selects(layout.where, cell.coordinates)]
        if layout.show == "verdicts":
            panels += _verdicts([cell for cell in cells if cell.pi_verdict], layout, labels)
        elif layout.show == "value":
            beside = _beside(unplaced, cells, layout, labels)
            unplaced = [figure for figure in unplaced if figure not in beside]
            panels += pivot(cells, beside, layout, labels)
        else:
            panels += pivot(
                [cell for cell in cells if cell.comparison(layout.against)], [], layout, labels
            )
    panels += _reported_apart(unplaced, layouts[0], labels)
    return Table(
        id=result.id,
        title=result.title,
        warnings=list(_warnings(result)),
        panels=panels,
        notes=[*_findings(result), *_key(result, layouts, panels), *_sources(result, labels)],
        figures={figure.id: figure.caption for figure in result.figures},
        records=[_record(item, result) for item in result.cells + result.reported],
    )


def _beside(
    reported: list[Reported], cells: list[Cell], layout: Layout, labels: Labels
) -> list[Reported]:
    """The reported figures that belong under a column of measured ones."""
    keys = ["dataset", "metric", *layout.panels, *layout.columns]
    columns = {labels.position(cell, keys) for cell in cells}
    return [figure for figure in reported if labels.position(figure, keys) in columns]


def _reported_apart(reported: list[Reported], layout: Layout, labels: Labels) -> Iterator[Panel]:
    def given(keys: list[str]) -> list[str]:
        return [key for key in keys if any(key in figure.coordinates for figure in reported)]

    apart = Layout(
        title="Published, on other data or with another protocol",
        rows=given(layout.rows) or ["method"],
        columns=list(dict.fromkeys(given(layout.panels + layout.columns))),
        join=layout.join,
        mean=layout.mean and not layout.panels,
    )
    return pivot([], reported, apart, labels)


def _verdicts(cells: list[Cell], layout: Layout, labels: Labels) -> Iterator[Panel]:
    if not cells:
        return
    keys = varying(cells, [], labels) or ["method"]
    rows = []
    for (cell,) in grouped(cells, keys, labels).values():
        digits, test = labels.metric(cell.metric).digits, cell.comparisons[0]
        parts = [
            difference(test, digits),
            Part(f"{test.wins}/{test.pairs}"),
            difference(cell.comparisons[1], digits),
            Part(str(cell.pi_verdict), bold=cell.pi_verdict == "helped", is_text=True),
        ]
        heads = tuple(labels.name(key, cell.coordinates.get(key)) for key in keys)
        rows.append(Row(heads, [(part,) for part in parts], heads[:-1][:1]))
    shared = [
        labels.name(k, cells[0].coordinates[k])
        for k in ("method", "dataset", "metric")
        if k not in keys
    ]
    title = " ".join([layout.title or "Did privileged information help?", ", ".join(shared)])
    columns = [("Minus twin",), ("Wins",), ("Minus shuffled",), ("Verdict",)]
    yield Panel(title.strip(), tuple(map(labels.heading, keys)), list(columns), rows)


def _warnings(result: Result) -> Iterator[str]:
    if result.is_builtin and result.source:
        yield "BUILT-IN DATA: these numbers show that the code runs. They are not the paper's."
    if result.quick:
        yield "QUICK RUN: fewer splits and less training than the full table."
    if result.provenance.changes:
        yield f"Changed from the spec: {', '.join(result.provenance.changes)}."
    for failure in result.failures:
        method, dataset = result.methods[failure.method], result.datasets[failure.dataset]
        where = f"{method.label} on {dataset.label}, {failure.trials} trials"
        yield f"FAILED: {where}. {failure.message}"


def _findings(result: Result) -> Iterator[str]:
    for finding in result.findings:
        claim = finding.claim.rstrip(".")
        yield f"Claim: {claim}. {finding.status.capitalize()}: {finding.evidence}."


def _key(result: Result, layouts: list[Layout], panels: list[Panel]) -> Iterator[str]:
    """How to read the cells."""
    parts = [
        part for panel in panels for row in panel.rows for entry in row.entries for part in entry
    ]
    shows = {layout.show for layout in layouts if layout.spread}
    reading = []
    if "value" in shows and any(cell.spread is not None for cell in result.cells):
        reading.append("Values are the mean ± standard deviation over splits.")
    if any(part.bold and not part.is_text for part in parts):
        reading.append("The best is in bold.")
    if any(cell.published is not None for cell in result.cells):
        reading.append("≈ and ≠ give the published figure, which the cell matches or differs from.")
    shown = (cell.comparison(layout.against) for layout in layouts for cell in result.cells)
    tests = [test for test in shown if test]
    rivals = ", ".join(dict.fromkeys(result.methods[test.against].label for test in tests))
    if any(layout.gain for layout in layouts) and tests:
        reading.append(f"Brackets hold the difference from the method's reference ({rivals}).")
    if any(test.p is not None for test in tests):
        reading.append(
            f"† better and ‡ worse than its reference ({rivals}) at p < 0.05, by the corrected "
            "resampled t-test with Holm's correction over the table. Differences have ± their 95% "
            "interval, so a smaller gain could not be shown."
        )
    if reading:
        yield " ".join(reading)


def _sources(result: Result, labels: Labels) -> Iterator[str]:
    """Where the numbers come from."""
    kinds = {info.kind for info in result.datasets.values()} if result.source else set()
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
    yield from (f"Not here: {name}; {remedy}." for name, remedy in result.absent.items())
    if result.source:
        yield f"After {result.source}."


def _record(item: Cell | Reported, result: Result) -> dict[str, Any]:
    kind = result.datasets[item.dataset].kind if item.dataset in result.datasets else "paper"
    record = {"dataset": item.dataset, "kind": kind} | item.coordinates
    if isinstance(item, Reported):
        return record | {"label": item.label, "role": "reported", "published": item.value}
    return record | {
        "label": result.methods[item.method].label,
        "role": item.role,
        "mean": item.values[0] if item.mean is None else item.mean,
        "sd": item.spread,
        "splits": len(item.values),
        "published": item.published,
        "verdict": item.verdict,
        "pi_verdict": item.pi_verdict,
    }
