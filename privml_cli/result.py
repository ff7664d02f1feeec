"""The result of a run: all that a table, a report or a check needs, and the stored JSON format."""

import json
import statistics
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from privml_cli.errors import InputError
from privml_cli.layout import Axis, Layout
from privml_cli.vocabulary import Kind, Metric, Role, Selector, selects

FORMAT = 1
PIVerdict = Literal["helped", "gain not due to PI", "no evidence", "hurt"]


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Comparison(Record):
    """A paired test of a cell against the same cell of another method."""

    against: str
    difference: float
    interval: tuple[float, float] | None
    p: float | None
    p_holm: float | None = None
    wins: int
    pairs: int
    outcome: Literal["better", "worse", "undecided"] = "undecided"


class Located(Record):
    dataset: str
    method: str
    setting: dict[str, Any] = {}
    metric: str

    @property
    def coordinates(self) -> dict[str, Any]:
        return {"dataset": self.dataset, "method": self.method, **self.setting} | {
            "metric": self.metric
        }

    def address(self, **changes: Any) -> str:
        """The coordinates as one text, to look a cell up by."""
        return ", ".join(f"{k}={v}" for k, v in sorted((self.coordinates | changes).items()))


class Cell(Located):
    """One data set, method, setting and metric, with a value for each split."""

    role: Role = "baseline"
    values: list[float | str | None]
    mean: float | None
    published: float | None = None
    verdict: Literal["matches", "differs"] | None = None
    comparisons: list[Comparison] = []
    pi_verdict: PIVerdict | None = None

    @property
    def numbers(self) -> list[float]:
        return [value for value in self.values if isinstance(value, int | float)]

    def comparison(self, against: str | None = None) -> Comparison | None:
        """The test against that method; by default the first, which is against the twin."""
        return next((test for test in self.comparisons if against in (None, test.against)), None)

    @property
    def spread(self) -> float | None:
        return statistics.stdev(self.numbers) if len(self.numbers) > 1 else None


class Reported(Located):
    """A published figure that no cell may be compared with."""

    label: str
    value: float
    cite: str


class Finding(Record):
    claim: str
    status: Literal["holds", "does not hold", "not shown"]
    evidence: str


class Failure(Record):
    dataset: str
    method: str
    trials: int
    message: str


class DatasetInfo(Record):
    kind: Kind
    label: str
    notes: list[str] = []


class MethodInfo(Record):
    label: str
    role: Role
    twin: str | None = None
    reconstruction: bool = False


class FigureInfo(Record):
    id: str
    caption: str


class Provenance(Record):
    versions: dict[str, str]
    data_sha256: dict[str, str]
    seed: int
    device: str
    changes: list[str]
    trials: int
    cpu_seconds: float


class Result(Record):
    format: int = FORMAT
    id: str
    title: str
    source: str
    caption: str = ""
    chapter: str = ""  #: that of a bundled spec; empty for a user's
    work: str = ""
    quick: bool
    generated: bool = False  #: the spec has no other data, so built-in sets make the real table
    datasets: dict[str, DatasetInfo]
    absent: dict[str, str]
    methods: dict[str, MethodInfo]
    metrics: dict[str, Metric]
    cells: list[Cell]
    diagnostics: list[Cell] = []
    reported: list[Reported] = []
    findings: list[Finding] = []
    failures: list[Failure] = []
    notes: list[str] = []
    layout: list[Layout]
    axes: dict[str, Axis] = {}
    figures: list[FigureInfo] = []
    provenance: Provenance

    @property
    def is_builtin(self) -> bool:
        """Whether built-in data stands where real data should."""
        return not self.generated and all(info.kind == "builtin" for info in self.datasets.values())

    def select(self, selector: Selector | None = None, **more: Any) -> list[Cell]:
        """The cells at the given coordinates."""
        return [cell for cell in self.cells if selects((selector or {}) | more, cell.coordinates)]


def read_result(path: Path) -> Result:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            return Result.model_validate(stored)
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not a privml result. Move it, or run its table.") from None
    raise InputError(f"{path} has result format {stored['format']}. Upgrade privml.")
