"""The vocabulary that specs and results share: coordinates and metrics."""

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
#: Where settings were chosen.
Chosen = Literal["training rows", "other data", "these items", "published cells"]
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
    matters: float | None = Field(None, gt=0, description="the smallest gain, before `percent`")

    def smallest_gain(self, reference: float) -> float:
        """The smallest gain that matters, as shown: by default a point, or 1% of `reference`."""
        if self.matters is not None:
            return self.matters * self.unit
        return 1.0 if self.percent else 0.01 * abs(reference)

    @property
    def unit(self) -> int:
        return 100 if self.percent else 1

    @property
    def sign(self) -> int:
        """What turns a difference into a gain."""
        return {"higher": 1, "lower": -1, "neither": 0}[self.better]
