"""Settles cache hits, then runs the remaining trials and saves each as it ends."""

from dataclasses import dataclass, field

from privml_cli.progress import track
from privml_cli.runner import cache
from privml_cli.runner.plan import Plan, Series
from privml_cli.runner.records import Record, Trial
from privml_cli.storage.memo import recall, store


@dataclass
class Ledger:
    """By trial key: what each trial found, or why it failed."""

    records: dict[str, Record] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)


def cached(plan: Plan) -> Ledger:
    keys = {trial.key for series in plan.series for trial in series.trials}
    return Ledger({key: record for key in keys if (record := cache.load_record(key))})


def execute(plan: Plan, jobs: int | None = None) -> Ledger:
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

    ending = dispatch(plan, list(todo.values()), jobs)
    for finished in track(ending, plan.spec.id, len(todo)):
        if finished.record is None:
            ledger.errors[finished.key] = finished.error
        elif module := _edited_module(plan, todo[finished.key][1]):
            ledger.errors[finished.key] = f"{module} was edited during the run. Run it again."
        else:
            cache.save(finished.key, finished.record, finished.artifacts)
            ledger.records[finished.key] = finished.record
    return ledger


def why_stale(plan: Plan, series: Series) -> str:
    """What differs from the last time that this series ran."""
    before, now = recall(_name(plan, series)), series.ingredients
    if before is None:
        return "never run"
    changed = [name for name in now if name in before and before[name] != now[name]]
    if not changed and before != now:
        changed = ["the code"]
    return f"{' and '.join(changed[:3])} changed" if changed else "not finished"


def _edited_module(plan: Plan, trial: Trial) -> str | None:
    """After an edit, nobody can say which version of the code a worker has imported."""
    return plan.facts.scanner.edited(plan.facts.code(*trial.references))


def _name(plan: Plan, series: Series) -> list[object]:
    spec = plan.spec
    return ["last run", spec.id, spec.origin.quick, series.dataset, series.method, series.setting]
