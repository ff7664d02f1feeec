"""From a result to the table that an author pastes."""

from collections.abc import Iterator

from privml_cli.report import caption
from privml_cli.report.headings import Labels
from privml_cli.report.model import Table
from privml_cli.report.views import views_of
from privml_cli.result import Result


def build_table(result: Result) -> Table:
    labels = Labels(result)
    views = [view for view in views_of(labels) if not view.layout.evidence]
    panels = [panel for view in views for panel in view.panels(labels)]
    return Table(
        id=result.id,
        title=result.title or result.id,
        warnings=list(_warnings(result)),
        panels=panels if len(panels) == 1 else [panel.fully_titled() for panel in panels],
        subject=caption.subject(result),
        data=caption.data(views, result),
        key=list(caption.key(views, panels, labels)),
        bold=caption.bold(views, panels),
        figures={figure.id: figure.caption for figure in result.figures},
    )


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
