"""What `privml run` does with each spec: get the data, run, print and write."""

import json
import logging
import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import typer

from privml_cli.datasets.registry import Entry
from privml_cli.errors import InputError
from privml_cli.report.build import build_table
from privml_cli.report.drawing import figure_png, reference_of
from privml_cli.report.model import Table
from privml_cli.report.output import write_result
from privml_cli.report.summary import summary_text, write_index
from privml_cli.report.text import to_terminal
from privml_cli.result import Result
from privml_cli.runner.execute import cached, why_stale
from privml_cli.runner.hardware import Hardware
from privml_cli.runner.plan import make_plan
from privml_cli.runner.run import Run, absent_error, run_spec
from privml_cli.runner.selection import Selection, select
from privml_cli.spec.model import Spec

log = logging.getLogger(__name__)
PIPE_WIDTH = 140


@dataclass
class Runner:
    datasets: list[str]
    fetch: bool
    jobs: int | None
    scheduler: str | None
    device: str
    out: Path
    as_json: bool
    offered: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.local_device = Hardware(self.device, self.scheduler).local_device

    def run(self, spec: Spec) -> Result:
        selection = self._with_data(spec)
        if selection.absent and all(c.entries[0].kind == "builtin" for c in selection.columns):
            log.info("%s: none of its real data is here, so it runs on built-in data.", spec.id)
        run = run_spec(
            spec, selection, jobs=self.jobs, scheduler=self.scheduler, device=self.device
        )
        figures = draw_figures(run)
        result = run.result
        result.figures = [figure for figure in result.figures if figure.id in figures]
        table = build_table(result)
        if self.as_json:
            print(result.model_dump_json(), flush=True)
        else:
            print_table(table)
        path = write_result(result, table, figures, self.out)
        log.info("Wrote %s and its .tex, .csv and .json", path)
        for failure in result.failures:
            log.error("%s failed on %s: %s", failure.method, failure.dataset, failure.message)
        return result

    def run_all(self, specs: list[Spec]) -> list[Result]:
        """Go on past a table that cannot run; then sum up, and refresh the folder's index."""
        results, refused = [], []
        for spec in specs:
            try:
                results.append(self.run(spec))
            except InputError as error:
                log.error("%s cannot run: %s", spec.id, error)
                refused.append(spec.id)
        typer.echo(summary_text(results), err=self.as_json)
        if not any(result.quick for result in results):
            write_index(self.out)
        if refused:
            raise InputError(f"These tables could not run, as said above: {', '.join(refused)}.")
        return results

    def preview(self, spec: Spec) -> None:
        selection = select(spec, self.datasets)
        if self.datasets and selection.absent:
            raise absent_error(spec, selection)
        plan = make_plan(
            spec, selection, device=self.device, scheduler=self.scheduler, extract=False
        )
        done = cached(plan).records
        stale = {
            trial.key: (series.dataset, series.method, reason)
            for series in plan.series
            if (todo := [trial for trial in series.trials if trial.key not in done])
            for reason in [why_stale(plan, series)]
            for trial in todo
        }
        rows = [
            {"dataset": dataset, "method": method, "trials": count, "reason": reason}
            for (dataset, method, reason), count in Counter(stale.values()).items()
        ]
        if self.as_json:
            summary = {"id": spec.id, "cached": len(done), "to_run": len(stale), "stale": rows}
            print(json.dumps(summary | {"unextracted": sorted(plan.unextracted)}))
            return
        print(f"{spec.id}: {len(done)} trials cached, {len(stale)} to run")
        for row in rows:
            print("  {dataset}, {method}: {trials} to run ({reason})".format(**row))
        for name in sorted(plan.unextracted):
            print(
                f"  {name}: its features are still to be extracted, so its trials are not counted"
            )

    def _with_data(self, spec: Spec) -> Selection:
        selection = select(spec, self.datasets)
        has_real = any(column.entries[0].kind != "builtin" for column in selection.columns)
        wanted = [e for e in selection.fetchable.values() if self._agreed(e, ask=not has_real)]
        for entry in wanted:
            from privml_cli.datasets import acquire

            try:
                acquire.fetch(entry, self.local_device)
            except (InputError, OSError) as error:
                log.warning("%s Going on without %s.", error, entry.name)
        selection = select(spec, self.datasets) if wanted else selection
        if self.datasets and selection.absent:
            raise absent_error(spec, selection)
        return selection

    def _agreed(self, entry: Entry, ask: bool) -> bool:
        """Each set is offered once. One with a caution needs a yes of its own."""
        if entry.name in self.offered:
            return False
        if self.fetch and (not entry.caution or entry.name in self.datasets):
            self.offered.add(entry.name)
            return True
        if not (ask and sys.stdin.isatty() and sys.stderr.isatty()):
            return False
        self.offered.add(entry.name)
        about = (
            f"{entry.name}: {entry.summary} ({entry.size}; terms: {entry.terms}). {entry.caution}"
        )
        return typer.confirm(f"{about.strip()}\nDownload it?", err=True)


def print_table(table: Table) -> None:
    is_terminal = sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if is_terminal else PIPE_WIDTH
    typer.echo(to_terminal(table, width, styled=is_terminal))


def draw_figures(run: Run) -> dict[str, bytes]:
    """The PNG of each of the spec's figures; none if a trial failed."""
    spec, facts = run.plan.spec, run.plan.facts
    images = {}
    for number, figure in enumerate([] if run.result.failures else spec.figures):
        reference = reference_of(figure.draw)
        if not facts.scanner.knows(reference.partition(":")[0]):
            raise spec.origin.error(("figures", number, "draw"), f"no figure '{figure.draw}'.")
        inputs = [run.identity, facts.use(reference).digest]
        try:
            images[figure.id] = figure_png(
                figure.draw, figure.options, run.result, run.artifacts, inputs
            )
        except InputError as error:
            log.warning("Figure '%s' is left out: %s", figure.id, error)
    return images
