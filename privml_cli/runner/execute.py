"""Settles cache hits, then runs the remaining trials and saves each as it ends."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import cache as memoized

from privml_cli.progress import track
from privml_cli.runner import cache
from privml_cli.runner.plan import Plan, Series
from privml_cli.runner.records import Record, Trial
from privml_cli.runner.side_files import state_of, what_changed
from privml_cli.storage.memo import recall, store


@dataclass
class Ledger:
    """By trial key: what each trial found, or why it failed."""

    records: dict[str, Record] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    opened: dict[str, dict[str, str]] = field(default_factory=dict)  #: the states of its files
    outdated: dict[str, str] = field(default_factory=dict)  #: which of them has changed since

    def add(self, key: str, stored: cache.Stored) -> None:
        self.records[key] = stored.record
        if stored.side_files.states:
            self.opened[key] = stored.side_files.states


def cached(plan: Plan) -> Ledger:
    ledger, state = Ledger(), memoized(state_of)
    for key in {trial.key for series in plan.series for trial in series.trials}:
        if stored := cache.load(key):
            if changed := what_changed(stored.side_files, plan.inspector.folders, state):
                ledger.outdated[key] = changed
            else:
                ledger.add(key, stored)
    return ledger


def execute(plan: Plan, jobs: int | None = None, timeout: float | None = None) -> Ledger:
    ledger = cached(plan)
    todo = {
        trial.key: (series, trial)
        for series in plan.series
        for trial in series.trials
        if trial.key not in ledger.records
    }
    for series in plan.series:
        if any(trial.key in todo for trial in series.trials) or not recall(_name(plan, series)):
            store(_name(plan, series), series.ingredients)
    if not todo:
        return ledger
    from privml_cli.runner.dispatch import dispatch
    from privml_cli.runner.worker import dismiss_spares

    was_edited = False
    try:
        with closing(dispatch(plan, list(todo.values()), jobs, timeout)) as ending:
            for finished in track(ending, plan.spec.id, len(todo)):
                if module := _edited_module(plan, todo[finished.key][1]):
                    was_edited = True
                    ledger.errors[finished.key] = (
                        f"{module} was edited during the run. Run it again."
                    )
                elif finished.record is None:
                    ledger.errors[finished.key] = finished.error
                else:
                    stored = cache.Stored(finished.record, finished.side_files)
                    cache.save(finished.key, stored, finished.artifacts)
                    ledger.add(finished.key, stored)
    finally:
        if was_edited:
            dismiss_spares()
    return ledger


def why_stale(plan: Plan, series: Series, ledger: Ledger) -> str:
    """What differs from the last time that this series ran."""
    for trial in series.trials:
        if trial.key in ledger.outdated:
            return f"{ledger.outdated[trial.key]} changed"
    before, now = recall(_name(plan, series)), series.ingredients
    if before is None:
        return "never run"
    changed = [name for name in now if name in before and before[name] != now[name]]
    if not changed and before != now:
        changed = ["the code"]
    return f"{' and '.join(changed[:3])} changed" if changed else "not finished"


def _edited_module(plan: Plan, trial: Trial) -> str | None:
    """After an edit, nobody can say which version of the code a worker has imported."""
    return plan.inspector.scanner.edited(plan.inspector.code(*trial.references))


def _name(plan: Plan, series: Series) -> list[object]:
    spec = plan.spec
    return ["last run", spec.id, spec.origin.quick, series.dataset, series.method, series.setting]
