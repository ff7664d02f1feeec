"""Runs a spec from start to end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from privml_cli.errors import InputError
from privml_cli.result import Cell, Result
from privml_cli.runner import cache
from privml_cli.runner.assemble import assemble
from privml_cli.runner.execute import execute
from privml_cli.runner.plan import Plan, make_plan
from privml_cli.runner.selection import Selection, select
from privml_cli.spec.model import Spec
from privml_cli.storage.memo import digest

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Run:
    plan: Plan
    result: Result

    @property
    def identity(self) -> str:
        """Changes whenever any trial does."""
        return digest([trial.key for series in self.plan.series for trial in series.trials])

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
) -> Run:
    """Compute whatever is not cached, by default on the data sets that are present."""
    selection = selection or select(spec)
    if not selection.columns:
        raise absent_error(spec, selection)
    plan = make_plan(spec, selection, device=device, scheduler=scheduler, reseed=reseed)
    return Run(plan, assemble(plan, execute(plan, jobs)))


def absent_error(spec: Spec, selection: Selection) -> InputError:
    remedies = (f"{name} is not here: {how}." for name, how in selection.absent.items())
    return InputError(f"{spec.id}: {' '.join(remedies)}")
