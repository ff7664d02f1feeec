"""The result of a run: all that a table, a report or a check needs, and the stored JSON format."""

import json
import statistics
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from privml_cli.errors import InputError
from privml_cli.layout import Axis, Layout
from privml_cli.vocabulary import Chosen, Kind, Metric, Role, Selector, selects

FORMAT = 2
PIVerdict = Literal["helped", "gain not due to PI", "no gain", "no evidence", "hurt", "not tested"]
#: Format 1 has "undecided" in place of the last three.
Outcome = Literal["better", "worse", "no gain", "no evidence", "not tested", "undecided"]
Status = Literal["holds", "holds in part", "does not hold", "not shown", "not tested"]
FORMAT_1_TEST = "t-test over the splits, with Holm's correction over the table"
OWN_STUDIES = "privml's own studies"  #: the work of the tables that no paper has


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Comparison(Record):
    """A paired test of a cell against the same cell of another method."""

    against: str
    setting: dict[str, Any] = {}  #: those of the rival's settings that the cell lacks
    difference: float  #: the cell minus its rival
    interval: tuple[float, float] | None  #: 95%, of the difference
    p: float | None
    p_holm: float | None = None  #: adjusted over the table; since format 2, no verdict rests on it
    wins: int
    pairs: int
    outcome: Outcome = "undecided"
    matters: float | None = None  #: the smallest gain that does
    reason: str = ""  #: why it is not tested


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
    number: int | None = None  #: what `beaten_by` and `tied_with` know the cell by
    beaten_by: list[int] = []  #: of the cells that may share its column and have a better mean
    tied_with: list[int] = []  #: the others of those that it was tested against

    def told_from(self, best: "Cell") -> bool | None:
        """Whether the test tells it from a cell with a better mean; None if there is no test."""
        if best.number in self.beaten_by:
            return True
        return False if best.number in self.tied_with else None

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


class Gain(Located):
    """What one cell adds to a claim. More is better, and the claim needs it to be above 0.

    It is the gain over a rival, plus any loss that the claim allows, or the margin over a bound.
    """

    rival: Located | None = None
    bound: float | None = None  #: or, with a rival, the loss that is allowed
    gain: float
    interval: tuple[float, float] | None
    p: float | None
    p_holm: float | None = None  #: adjusted over the claim's gains
    outcome: Outcome
    matters: float
    reason: str = ""  #: why it is not tested


class Finding(Record):
    claim: str
    status: Status
    evidence: str
    gains: list[Gain] = []


class Choice(Record):
    """Where the settings of these methods were chosen, as seen from these data sets."""

    where: Chosen
    datasets: list[str]
    methods: list[str]
    note: str = ""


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
    tests: list[str] = [FORMAT_1_TEST]  #: the names of the tests behind the verdicts
    chosen: list[Choice] = []
    notes: list[str] = []
    layout: list[Layout]
    axes: dict[str, Axis] = {}
    figures: list[FigureInfo] = []
    provenance: Provenance

    @property
    def is_builtin(self) -> bool:
        """Whether built-in data stands where real data should."""
        return not self.generated and all(info.kind == "builtin" for info in self.datasets.values())

    def kind_of(self, dataset: str) -> str:
        """A study of privml's own has no paper's data to stand in for, so its sets are `public`."""
        kind = self.datasets[dataset].kind
        return "public" if self.work == OWN_STUDIES and kind in {"paper", "stand-in"} else kind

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
