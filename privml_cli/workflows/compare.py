"""Finds out whether a table's privileged columns help the model that `train` would fit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs import supervised
from privml_cli.inputs.supervised import Examples
from privml_cli.inputs.table import Source, is_path
from privml_cli.result import Cell, Result
from privml_cli.runner.run import Run, run_spec
from privml_cli.spec.documents import read_document
from privml_cli.spec.loading import validate
from privml_cli.spec.model import Origin, Roles, UserTable
from privml_cli.workflows.forgotten_groups import ForgottenGroup, forgotten_group
from privml_cli.workflows.privileged_table import check_groups, digits_of, read_privileged

TEMPLATE = Path(__file__).with_name("compare.yaml")
FEWEST_ROWS, FEWEST_LABELS = 30, 15
SPLITS, FEWER_SPLITS, MORE_SPLITS, LARGE = 5, 3, 15, 10_000
CLOSE = 0.25  #: a p-value
#: Below this many cells, starting workers takes longer than the trials.
PARALLEL_CELLS = 20_000
CHOICES = {"teacher": "distillation", "correction": "KRR+", "none": "plain"}
NUMBER_METRICS = ("rmse", "mae", "r2", "skill", "r", "srcc")
CLASS_METRICS = (
    "skill", "brier", "log_loss", "accuracy", "error", "balanced_accuracy", "f1", "auc", "ap",
)  # fmt: skip


class TrialFailed(RuntimeError):
    """A fit failed although its input was sound."""


@dataclass(frozen=True)
class FewerLabels:
    """The plain model on that many labels, and the model that has PI on the other rows too."""

    labels: int
    plain: Cell
    privileged: Cell


@dataclass(frozen=True)
class Comparison:
    """The answer of `compare`. What goes beyond `result` is computed when it is first asked for."""

    _read: Examples = field(repr=False)
    _spec: dict[str, Any] = field(repr=False)
    _jobs: int | None
    _folder: Any = field(default=None, repr=False)  #: keeps a data frame's file alive

    @property
    def result(self) -> Result:
        return self._main.result

    @property
    def judged(self) -> Cell:
        """The model with PI, and its tests against the plain model and against shuffled PI."""
        return self.result.select(method="privileged")[0]

    @property
    def verdict(self) -> str:
        return self.judged.pi_verdict or "not tested"

    @property
    def choices(self) -> Counter[str]:
        """In how many splits the model used the PI in each way."""
        return Counter(CHOICES[str(kept["choice"])] for kept in self._main.artifacts(self.judged))

    @property
    def is_used(self) -> bool:
        return set(self.choices) != {CHOICES["none"]}

    @property
    def explained(self) -> dict[str, float]:
        """The share of a constant's squared error that the features avoid, and with PI beside."""
        errors = {name: self._squared_error(name) for name in ("constant", "plain", "oracle")}
        return {
            "features": 1 - errors["plain"] / errors["constant"],
            "features and PI": 1 - errors["oracle"] / errors["constant"],
        }

    @cached_property
    def quarter(self) -> FewerLabels | None:
        """With a quarter of the labels; None if that is too few."""
        if not (sizes := self._sizes([0.25])):
            return None
        result = self._run(self._with_labels(sizes)).result
        return FewerLabels(sizes[0], *(result.select(method=m)[0] for m in ("plain", "privileged")))

    @cached_property
    def forgotten_group(self) -> ForgottenGroup | None:
        return forgotten_group(self._read, self._squared_error("plain"), self._spec["seed"])

    def curve(self) -> bytes | None:
        """A PNG of the first splits' score against the number of labels; None for too few."""
        from privml_cli.workflows.tables import draw_figures

        if not (sizes := self._sizes([0.25, 0.5])):
            return None
        spec = self._with_labels(sizes)
        # The last point is the comparison itself, whose trials are cached.
        every, reports = self._training_labels, self._spec["methods"]["privileged"]["protocol"]
        spec["vary"]["labelled"].append(every)
        spec["protocol"] = spec["protocol"] | {"repeats": FEWER_SPLITS}
        spec["overrides"].append(
            {"when": {"labelled": every}, "protocol": reports | {"labelled": None}}
        )
        drawing = {"x": "labelled", "where": {"method": ["plain", "privileged"]}}
        spec["figures"] = [{"id": "curve", "draw": "curves", "options": drawing}]
        picture = draw_figures(self._run(spec)).get("curve")
        return picture.png if picture else None

    @cached_property
    def _main(self) -> Run:
        return self._run(self._spec)

    def _run(self, spec: dict[str, Any]) -> Run:
        # The trials read the table again, and how it is read has been said.
        was_disabled, supervised.log.disabled = supervised.log.disabled, True
        try:
            run = run_spec(validate(spec, Origin(TEMPLATE)), jobs=self._jobs)
        finally:
            supervised.log.disabled = was_disabled
        if run.result.failures:
            raise TrialFailed(f"{self._read.table.path}: {run.result.failures[0].message}")
        return run

    def _squared_error(self, name: str) -> float:
        kept = self._main.artifacts(self.judged)
        return float(np.mean([split[f"squared error of {name}"] for split in kept]))

    @property
    def _training_labels(self) -> int:
        return round((1 - self._spec["protocol"]["test_size"]) * self._read.data.labelled.sum())

    def _sizes(self, shares: Sequence[float]) -> list[int]:
        sizes = (round(share * self._training_labels) for share in shares)
        return [size for size in sizes if size >= FEWEST_LABELS]

    def _with_labels(self, sizes: list[int]) -> dict[str, Any]:
        fewer = {"when": {"labelled": sizes}, "protocol": {"reports": ["plain", "privileged"]}}
        protocol = self._spec["protocol"]
        return self._spec | {
            "id": "learning-curve",
            "protocol": protocol | {"repeats": min(protocol["repeats"], SPLITS)},
            "vary": {"labelled": list(sizes)},
            "overrides": [*self._spec["overrides"], fewer],
        }


def compare_table(
    source: Source,
    roles: Roles,
    *,
    metric: str | None = None,
    repeats: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> Comparison:
    """Test the model with privileged information (PI) against the plain one and shuffled PI.

    `metric` is by default `rmse`, or for classes `skill`. `repeats` is the number of splits: by
    default five folds, and ten more in a close case.
    A large table, or one in time order, gets three.
    """
    read = read_privileged(source, roles, FEWEST_ROWS)
    check_groups(read, roles)
    data, (file, folder) = read.data, _as_file(source)
    is_long = data.time is not None or data.labelled.sum() > LARGE
    table = UserTable(file=file, categories="codes", **roles.model_dump())
    spec: dict[str, Any] = read_document(TEMPLATE).data | {
        "title": f"Does {', '.join(roles.privileged)} help to predict {data.target_names[0]}?",
        "datasets": [{"name": "table", "label": Path(read.table.path).name, "table": table}],
        "metrics": [_metric(metric, read)],
        "seed": seed,
    }
    spec["protocol"]["repeats"] = repeats or (FEWER_SPLITS if is_long else SPLITS)
    is_serial = jobs == 1 or (jobs is None and data.X.size < PARALLEL_CELLS)
    comparison = Comparison(read, spec, 0 if is_serial else jobs, folder)
    if not (repeats or is_long) and _is_close(comparison.judged):
        more = spec | {"protocol": spec["protocol"] | {"repeats": MORE_SPLITS}}
        comparison = Comparison(read, more, comparison._jobs, folder)
    if not comparison.is_used:  # the two models are one, which leaves the test nothing to judge
        comparison.judged.pi_verdict = "no evidence"
    return comparison


def _is_close(judged: Cell) -> bool:
    """Whether more splits may settle it: five say little about how much the fits vary."""
    is_open = judged.pi_verdict in ("no evidence", "gain not due to PI")
    return is_open and all(test.p is not None and test.p < CLOSE for test in judged.comparisons)


def _metric(name: str | None, read: Examples) -> dict[str, Any]:
    data = read.data
    known = CLASS_METRICS if data.classes else NUMBER_METRICS
    if (name := name or known[0]) not in known:
        kind = "classes" if data.classes else "numbers"
        raise InputError(f"--metric {name}: for {kind}, choose among {', '.join(known)}.")
    if name == "skill":
        label = "Brier skill" if data.classes else "Skill"
        return {"id": name, "label": label, "percent": True, "digits": 1}
    return {"id": name, "digits": digits_of(data)} if name in ("rmse", "mae") else {"id": name}


def _as_file(source: Any) -> tuple[Path, Any]:
    """Trials may run in other processes, so a data frame goes to a temporary file."""
    if is_path(source):
        return Path(source).absolute(), None
    if not hasattr(source, "to_parquet"):
        raise InputError("compare takes the path of a table, or a pandas data frame.")
    folder, frame = TemporaryDirectory(), source.rename(columns=str).infer_objects()
    mixed = [name for name, column in frame.items() if column.dtype == object]
    file = Path(folder.name) / "table.parquet"
    frame.astype(dict.fromkeys(mixed, "string")).to_parquet(file, index=False)
    return file, folder
