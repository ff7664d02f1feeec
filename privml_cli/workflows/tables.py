"""Takes a spec from its data to its files, or says what that would compute."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from privml_cli.errors import InputError
from privml_cli.report.drawing import Picture, draw_figure, reference_of
from privml_cli.report.output import save_result
from privml_cli.result import Result
from privml_cli.runner.execute import cached, why_stale
from privml_cli.runner.run import Run, absent_error, plan_for, run_spec
from privml_cli.runner.selection import Selection, select
from privml_cli.spec.model import Spec

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunOptions:
    datasets: Sequence[str] = ()  #: only these; by default, all that are here
    jobs: int | None = None
    scheduler: str | None = None
    device: str = "cpu"
    timeout: float | None = None


@dataclass(frozen=True)
class WrittenTable:
    result: Result
    path: Path  #: of the Markdown file; the other formats lie beside it


@dataclass(frozen=True)
class StaleTrials:
    dataset: str
    method: str
    trials: int
    reason: str


@dataclass(frozen=True)
class Preview:
    id: str
    cached: int
    to_run: int
    stale: list[StaleTrials]
    unextracted: list[str]  #: sets whose features are yet to be computed, and so are not counted


def run_table(spec: Spec, folder: Path, options: RunOptions) -> WrittenTable:
    """Compute what is not cached, draw the figures, and write every format into `folder`."""
    selection = _selection(spec, options)
    if selection.absent and not selection.has_real_data and selection.columns:
        log.info("%s: none of its real data is here, so it runs on built-in data.", spec.id)
    run = run_spec(
        spec,
        selection,
        jobs=options.jobs,
        scheduler=options.scheduler,
        device=options.device,
        timeout=options.timeout,
    )
    pictures, result = draw_figures(run), run.result
    result.figures = [figure for figure in result.figures if figure.id in pictures]
    return WrittenTable(result, save_result(result, pictures, folder))


def preview_table(spec: Spec, options: RunOptions) -> Preview:
    """What a run would compute, and why that is not cached. No trial runs."""
    plan = plan_for(
        spec,
        _selection(spec, options),
        device=options.device,
        scheduler=options.scheduler,
        extract=False,
    )
    ledger = cached(plan)
    stale: dict[str, tuple[str, str, str]] = {}
    for series in plan.series:
        if keys := [trial.key for trial in series.trials if trial.key not in ledger.records]:
            reason = why_stale(plan, series, ledger)
            stale |= dict.fromkeys(keys, (series.dataset, series.method, reason))
    rows = [
        StaleTrials(dataset, method, trials, reason)
        for (dataset, method, reason), trials in Counter(stale.values()).items()
    ]
    return Preview(spec.id, len(ledger.records), len(stale), rows, sorted(plan.unextracted))


def draw_figures(run: Run) -> dict[str, Picture]:
    """Each of the spec's figures by its id; none if a trial failed."""
    spec, inspector = run.plan.spec, run.plan.inspector
    pictures = {}
    for number, figure in enumerate([] if run.result.failures else spec.figures):
        reference = reference_of(figure.draw)
        if not inspector.scanner.knows(reference.partition(":")[0]):
            raise spec.origin.error(("figures", number, "draw"), f"no figure '{figure.draw}'.")
        inputs = [run.identity, inspector.use(reference).digest]
        try:
            pictures[figure.id] = draw_figure(
                figure.draw, figure.options, run.result, run.artifacts, inputs
            )
        except InputError as error:
            log.warning("Figure '%s' is left out: %s", figure.id, error)
    return pictures


def _selection(spec: Spec, options: RunOptions) -> Selection:
    selection = select(spec, options.datasets)
    if options.datasets and selection.absent:
        raise absent_error(spec, selection)
    return selection
