"""How a result's coordinates are named and ordered in tables and figures."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from privml_cli.layout import Axis
from privml_cli.result import Located, Result
from privml_cli.vocabulary import Metric

Item = TypeVar("Item", bound=Located)
Place = tuple[int, ...]
KIND_SUFFIX = {"stand-in": " (stand-in)", "builtin": " (built-in)"}


class Labels:
    def __init__(self, result: Result) -> None:
        self.result = result
        self._order = {
            "dataset": list(result.datasets),
            "method": list(result.methods),
            "metric": list(result.metrics),
        }
        for item in [*result.cells, *result.reported]:
            for key, value in item.coordinates.items():
                if value not in (known := self._order.setdefault(key, [])):
                    known.append(value)
        for key, axis in result.axes.items():
            rank = {value: position for position, value in enumerate(axis.order)}
            self._order.get(key, []).sort(key=lambda value: rank.get(str(value), len(rank)))

    def heading(self, key: str) -> str:
        default = "Data set" if key == "dataset" else key.replace("_", " ").capitalize()
        return self._axis(key).label or default

    def name(self, key: str, value: Any) -> str:
        axis, result = self._axis(key), self.result
        if key == "dataset" and value in result.datasets:
            suffix = "" if result.generated else KIND_SUFFIX.get(result.kind_of(value), "")
            return result.datasets[value].label + suffix
        if str(value) in axis.names:
            return axis.names[str(value)]
        if key == "method" and value in result.methods:
            return result.methods[value].label
        if key == "metric":
            return self.metric(value).label + " (%)" * self.metric(value).percent
        if isinstance(value, list):
            return ", ".join(self.name(key, item) for item in value)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return f"{100 * value:g}%" if axis.percent else f"{value:,}".removesuffix(".0")
        return "" if value is None else str(value)

    def phrase(self, key: str, value: Any) -> str:
        """The name of a value where no heading says what it is: a bare number gets one."""
        prefix = f"{self.heading(key)} " if value is not None and self.needs_heading(key) else ""
        return prefix + self.name(key, value)

    def needs_heading(self, key: str) -> bool:
        """Whether some of a setting's values are bare numbers, which do not say what they are."""
        names = self._axis(key).names
        values = self._order.get(key, [])
        return any(isinstance(value, int | float) and str(value) not in names for value in values)

    def metric(self, id: str) -> Metric:
        return self.result.metrics.get(id) or Metric(id=id, label=id)

    def position(self, item: Located, keys: Iterable[str]) -> Place:
        """Where `item` sorts along `keys`; one that lacks a coordinate comes first."""
        at = item.coordinates
        return tuple(self._order[key].index(at[key]) if key in at else -1 for key in keys)

    def grouped(self, items: Iterable[Item], keys: Sequence[str]) -> dict[Place, list[Item]]:
        """The items by their position along `keys`, in order."""
        groups = defaultdict(list)
        for item in items:
            groups[self.position(item, keys)].append(item)
        return dict(sorted(groups.items()))

    def varying(self, items: Sequence[Located], given: Sequence[str] = ()) -> list[str]:
        """The coordinates that must join `given` before each item has a place of its own."""
        found: list[str] = []
        places = len(self.grouped(items, given))
        for key in dict.fromkeys(key for item in items for key in item.coordinates):
            if places == len(items):
                break
            if (more := len(self.grouped(items, [*given, *found, key]))) > places:
                found.append(key)
                places = more
        return found

    def _axis(self, key: str) -> Axis:
        return self.result.axes.get(key) or Axis()
