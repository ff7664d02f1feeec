"""Compares a table with its stored baseline, or stores one."""

from dataclasses import dataclass, field
from pathlib import Path

from privml_cli.runner import baseline
from privml_cli.runner.run import Run, run_spec
from privml_cli.runner.selection import select
from privml_cli.spec.model import Spec

OTHER_SEEDS = (1, 2)


@dataclass(frozen=True)
class TableCheck:
    numbers: int  #: how many were compared, or stored
    faults: list[str]
    skipped: list[str] = field(default_factory=list)
    stored_in: Path | None = None


def check_table(spec: Spec, jobs: int | None = None, device: str = "cpu") -> TableCheck | None:
    """Runs on the built-in data and on all real data that is here. None if it has no baseline."""
    if not (entries := baseline.read_baseline(baseline.baseline_path(spec))):
        return None
    run = run_spec(spec, select(spec, with_builtin=True), jobs=jobs, device=device)
    found = baseline.compare(entries, run.result)
    return TableCheck(found.compared, _faults(run) + found.drifts, found.skipped + _absent(run))


def store_baseline(spec: Spec, jobs: int | None = None, device: str = "cpu") -> TableCheck:
    """Stores nothing if a method fails or a set is broken."""
    path, selection = baseline.baseline_path(spec), select(spec, with_builtin=True)
    baseline.read_baseline(path)  # a damaged one is refused before the work, not after
    run = run_spec(spec, selection, jobs=jobs, device=device)
    if faults := _faults(run):
        return TableCheck(0, faults, _absent(run))
    others = [run_spec(spec, selection, jobs=jobs, device=device, reseed=s) for s in OTHER_SEEDS]
    count = baseline.update_baseline(path, run.result, [other.result for other in others])
    return TableCheck(count, [], _absent(run), path)


def _faults(run: Run) -> list[str]:
    faults = [f"{f.method} failed on {f.dataset}: {f.message}" for f in run.result.failures]
    return faults + [f"{name} is broken: {why}" for name, why in run.plan.selection.broken.items()]


def _absent(run: Run) -> list[str]:
    selection = run.plan.selection
    return [f"{name} is not here" for name in selection.absent if name not in selection.broken]
