"""Runs a spec from start to end."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from privml_cli.datasets.request import Request
from privml_cli.errors import InputError
from privml_cli.result import Cell, Result
from privml_cli.runner import cache
from privml_cli.runner.assemble import assemble
from privml_cli.runner.execute import execute
from privml_cli.runner.inspector import BrokenSet, DataChanged, Inspector
from privml_cli.runner.plan import Plan, make_plan
from privml_cli.runner.selection import Selection, select, without
from privml_cli.spec.model import Spec
from privml_cli.storage.memo import digest

if TYPE_CHECKING:
    import numpy as np

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    plan: Plan
    result: Result
    opened: dict[str, dict[str, str]]  #: by trial key, the states of the files that it opened

    @property
    def identity(self) -> str:
        """Changes whenever any trial does."""
        return digest([[trial.key for s in self.plan.series for trial in s.trials], self.opened])

    def artifacts(self, cell: Cell) -> list[dict[str, "np.ndarray"]]:
        """The arrays that the trials behind `cell` kept, one mapping a split."""
        series = next(
            s for s in self.plan.series
            if (s.dataset, s.method) == (cell.dataset, cell.method)
            and all(cell.setting[key] == value for key, value in s.setting.items())
        )  # fmt: skip
        return [cache.load_artifacts(trial.key) for trial in series.trials]


def run_spec(
    spec: Spec,
    selection: Selection | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    device: str = "cpu",
    reseed: int = 0,
    timeout: float | None = None,
) -> Run:
    """Compute whatever is not cached, by default on the data sets that are present.

    A trial that takes over `timeout` seconds fails. With `jobs=0`, trials run in this process.
    """
    if timeout and jobs == 0 and not scheduler:
        raise InputError("A timeout needs a worker to end. Leave it out, or use 1 job or more.")

    def attempt() -> Run:
        plan = plan_for(spec, selection, device=device, scheduler=scheduler, reseed=reseed)
        ledger = execute(plan, jobs, timeout)
        return Run(plan, assemble(plan, ledger), ledger.opened)

    try:
        return attempt()
    except (BrokenSet, DataChanged):  # a file changed between the planning and the trials
        return attempt()


def plan_for(spec: Spec, selection: Selection | None = None, **settings: Any) -> Plan:
    """`make_plan` on the sets that can be loaded. One that cannot costs only its own column."""
    selection = selection or select(spec)
    while selection.columns:
        try:
            return make_plan(spec, selection, **settings)
        except BrokenSet as error:
            if selection.is_named or _is_the_specs_fault(spec, error.request):
                raise InputError(str(error)) from None
            name = error.request.local.entry.name
            log.warning("%s: going on without %s, which is broken. %s", spec.id, name, error)
            selection = without(spec, selection, error.request, str(error))
    raise absent_error(spec, selection)


def _is_the_specs_fault(spec: Spec, request: Request) -> bool:
    """A user's spec may ask a sound set for options or features that it does not have."""
    is_users = spec.origin.folders or spec.origin.changes
    return bool(is_users) and not any(map(Inspector().fault, request.sets))


def absent_error(spec: Spec, selection: Selection) -> InputError:
    remedies = (f"{name} is not here: {how}." for name, how in selection.absent.items())
    return InputError(f"{spec.id}: {' '.join(remedies)}")
