"""What a spec may say. docs/specs.md explains each key."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, PrivateAttr

from privml_cli.errors import InputError
from privml_cli.layout import Axis, Layout
from privml_cli.spec.documents import Location
from privml_cli.vocabulary import Chosen, Metric, OneOrMore, Role, Selector, Strict, Text

FORMAT = 1


def _readable(format: int) -> int:
    if format > FORMAT:
        raise ValueError("it was written for a later privml, so upgrade")
    return format


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+ -]*", name):
        raise ValueError("it names files, so use letters, digits, '.', '_' and '-' only")
    return name


def _or_just(key: str) -> BeforeValidator:
    """Lets `name` stand for `{key: name}`."""
    return BeforeValidator(
        lambda value: {key: value} if isinstance(value, str | int | float) else value
    )


FileName = Annotated[Text, AfterValidator(_file_name)]
Options = dict[str, Any]
Task = Literal[
    "auto", "regression", "classification", "labels", "ranks", "places", "bags", "networks", "slice"
]
Grid = dict[str, Annotated[OneOrMore[Any], Field(min_length=1)]]


class Range(Strict):
    """An interval that tuning fills with Halton points."""

    low: float
    high: float
    log: bool = False


Values = Annotated[list[Any], Field(min_length=1)]


class ProtocolChoice(Strict):
    """The protocol's name; every other key is one of its options."""

    model_config = ConfigDict(extra="allow")
    name: str = "holdout"


class Roles(Strict):
    """The part that each column of a table plays. Lists take patterns such as `y_*` too."""

    target: OneOrMore[Text] = Field([], description="default y, or the labels of Mulan's XML")
    privileged: OneOrMore[Text] = []
    group: Text | None = None
    time: Text | None = Field(None, description="later rows then test earlier ones")
    split: Text | None = Field(None, description="a column of train, validation and test")
    ignore: OneOrMore[Text] = []
    task: Task = "auto"


class UserTable(Roles):
    """A user's own file, and the part that each column plays."""

    file: Path
    test_file: Path | None = Field(None, description="rows to test on, with the same columns")
    photo: Text | None = Field(None, description="a column of photo paths, relative to the file")
    song: Text | None = Field(None, description="a column of audio paths, relative to the file")
    bag: Text | None = Field(None, description="a column that names each instance's bag")
    categories: Literal["indicators", "codes"] = "indicators"


class DataChoice(Strict):
    name: Text
    label: Text = ""
    features: OneOrMore[str] = []
    options: Options = {}
    test: str | None = Field(None, description="train on `name` and test on this set")
    key: Text = Field("", description="tells two uses of one set apart; defaults to the name")
    papers_own: bool = Field(False, description="this table's paper used this very set")
    table: UserTable | None = None

    @property
    def id(self) -> str:
        return self.key or (f"{self.name}-to-{self.test}" if self.test else self.name)


def _data_shorthand(value: Any) -> Any:
    """Accepts a bare name, and a user's file with its columns written beside it."""
    if isinstance(value, str):
        return {"name": value}
    if not isinstance(value, dict) or "file" not in value:
        return value
    table = {key: item for key, item in value.items() if key in UserTable.model_fields}
    rest = {key: item for key, item in value.items() if key not in table}
    return {"name": Path(str(value["file"])).stem, **rest, "table": table}


Data = Annotated[DataChoice, BeforeValidator(_data_shorthand)]


class Adjustment(Strict):
    params: Options = Field({}, description="the estimator's parameters")
    protocol: Options = Field({}, description="options of the protocol")
    data: Options = Field({}, description="options of the data set")


class Method(Adjustment):
    label: Text = ""
    role: Role = "baseline"
    estimator: str | None = Field(None, description="a privml estimator, or module:Class")
    tune: OneOrMore[dict[str, Values | Range]] = []
    candidates: int = Field(16, ge=1, le=10_000, description="points drawn where tune has ranges")
    vary: Grid = {}
    twin: Text | None = Field(None, description="the same method without privileged information")
    against: OneOrMore[Text] = Field([], description="rivals for paired tests")
    sensitive: bool = Field(False, description="rounding moves it as a seed does; for baselines")
    reconstruction: bool = Field(False, description="rebuilt from an abstract")


class Override(Adjustment):
    when: Selector
    skip: bool = False


class Published(Strict):
    """Figures from a paper: one `value`, or `values` along the coordinate `by`."""

    dataset: Text
    method: Text
    metric: Text
    setting: Options = {}
    label: Text = ""
    value: float | None = None
    by: str | None = None
    values: dict[str, float] = {}
    cite: Text
    tolerance: float | None = Field(None, ge=0, description="given only if the protocol is theirs")


class Claim(Strict):
    """A paper's claim: the cells in `where` beat those that differ by `beats`, or pass a bound."""

    text: Text
    where: Selector
    beats: OneOrMore[Selector] = []
    within: float | None = Field(None, ge=0, description="it need only be this near to `beats`")
    at_least: float | None = None
    at_most: float | None = None


class Note(Strict):
    text: Text
    datasets: OneOrMore[Text] = Field([], description="it is true of these only; default all")


class ChosenOn(Strict):
    """Where settings were chosen. For any other data set, that was on other data."""

    where: Chosen
    datasets: OneOrMore[Text] = Field([], description="default: all but users' own")
    methods: OneOrMore[Text] = Field([], description="default: all but those that a user adds")
    note: Text = ""


class Figure(Strict):
    id: FileName
    draw: str = Field(description="a module of privml_cli.report.figures, or module:function")
    caption: Text = ""
    options: Options = {}


class Spec(Strict):
    format: Annotated[int, AfterValidator(_readable)] = FORMAT
    id: FileName
    extends: Text | None = None
    title: Text = ""
    source: Text = ""
    caption: Text = Field("", description="what the table shows; by default its title")
    work: Text = Field("", description="the row of the report's scoreboard, for a bundled spec")
    seed: int = 0
    protocol: Annotated[ProtocolChoice, _or_just("name")] = Field(default_factory=ProtocolChoice)
    datasets: OneOrMore[Data] = []
    drop: OneOrMore[Text] = Field([], description="inherited data sets to leave out, or all")
    builtin: OneOrMore[Data] = []
    features: OneOrMore[str] = []
    vary: Grid = {}
    methods: dict[str, Method] = Field(min_length=1)
    overrides: list[Override] = []
    metrics: OneOrMore[Annotated[Metric, _or_just("id")]] = Field(min_length=1)
    paired: Selector = Field({}, description="the cells that enter paired tests; default all")
    table: OneOrMore[Layout] = Field(default_factory=lambda: [Layout()])
    axes: dict[str, Axis] = {}
    figures: list[Figure] = []
    published: list[Published] = []
    claims: list[Claim] = []
    notes: OneOrMore[Annotated[Note, _or_just("text")]] = []
    chosen: OneOrMore[Annotated[ChosenOn, _or_just("where")]] = []
    quick: Options = Field({}, description="changes for --quick")

    _origin: "Origin" = PrivateAttr()

    @property
    def origin(self) -> "Origin":
        return self._origin


class Origin:
    """Where a spec came from, and what was changed on the way."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folders: list[Path] = []
        self.places: dict[Location, str] = {}
        self.quick = False
        self.changes: list[str] = []
        self.added: set[str] = set()  #: the methods that a user added to a table
        self.altered = False  #: whether a user changed how the paper's own cells are computed

    def error(self, at: Location, problem: str) -> InputError:
        """An error that points to the line of `at`, or of the nearest thing around it."""
        found: Location = ()
        for step in at:
            if (*found, step) in self.places:
                found = (*found, step)
        key = ".".join(map(str, at if at and isinstance(at[-1], str) else found))
        return InputError(f"{self.places.get(found, self.path)}: {key or 'spec'}: {problem}")
