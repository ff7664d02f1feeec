"""The vocabulary that specs and results share: coordinates, metrics and table layouts."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

T = TypeVar("T")


def _as_written(value: Any) -> Any:
    """YAML takes `5.10` for a number; where text is wanted, give it back as it was typed."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return getattr(value, "text", str(value)) if is_number else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Text = Annotated[str, BeforeValidator(_as_written)]
OneOrMore = Annotated[list[T], BeforeValidator(_as_list)]
Role = Literal["proposed", "baseline", "control", "oracle"]
Kind = Literal["paper", "stand-in", "builtin", "user"]
#: Picks cells by coordinates: `dataset`, `method`, `metric` or a setting. A list means "any of".
Selector = dict[str, Any]


def selects(selector: Selector, coordinates: Mapping[str, Any]) -> bool:
    return all(coordinates.get(key) in _as_list(wanted) for key, wanted in selector.items())


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Metric(Strict):
    """A quantity that trials report."""

    id: Text
    label: Text = ""
    better: Literal["higher", "lower", "neither"] = "neither"
    function: str | None = Field(None, description="module:name of f(truth, prediction)")
    response: str = Field("predict", description="the estimator's method that `function` scores")
    percent: bool = Field(False, description="show fractions times 100")
    digits: int = Field(3, ge=0, le=12)
    timing: bool = Field(False, description="depends on the machine, so it has no baseline")

    @property
    def unit(self) -> int:
        return 100 if self.percent else 1

    @property
    def sign(self) -> int:
        """What turns a difference into a gain."""
        return {"higher": 1, "lower": -1, "neither": 0}[self.better]


class Axis(Strict):
    """How a setting and its values are named in a table."""

    label: Text = ""
    percent: bool = False
    names: dict[str, Text] = {}


class Layout(Strict):
    """One panel of a table: which cells it shows, and how."""

    title: Text = ""
    rows: OneOrMore[str] = ["method"]
    columns: OneOrMore[str] = ["dataset", "metric"]
    panels: OneOrMore[str] = Field([], description="repeat the panel for each value of these")
    where: Selector = {}
    show: Literal["value", "difference", "p", "verdicts"] = "value"
    against: Text | None = Field(None, description="the rival to show; default each one's first")
    adjusted: bool = Field(True, description="show p-values after Holm's correction")
    join: str | None = Field(None, description="a coordinate whose values share a cell, as a/b")
    spread: bool = Field(True, description="add the standard deviation over splits")
    gain: bool = Field(False, description="add the difference from the twin or first rival")
    bold: bool = Field(True, description="set each method that is best in bold")
    mean: bool = Field(False, description="add a column with each row's mean")
    wins: bool = Field(False, description="add a column that counts each row's first places")
