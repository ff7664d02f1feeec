"""How a result's coordinates are named and ordered in tables and figures."""

from collections.abc import Iterable
from typing import Any

from privml_cli.layout import Axis
from privml_cli.result import Located, Result
from privml_cli.vocabulary import Metric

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

    def heading(self, key: str) -> str:
        default = "Data set" if key == "dataset" else key.replace("_", " ").capitalize()
        return self._axis(key).label or default

    def name(self, key: str, value: Any) -> str:
        axis, result = self._axis(key), self.result
        if key == "dataset" and value in result.datasets:
            info = result.datasets[value]
            return info.label + ("" if result.generated else KIND_SUFFIX.get(info.kind, ""))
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

    def metric(self, id: str) -> Metric:
        return self.result.metrics.get(id) or Metric(id=id, label=id)

    def position(self, item: Located, keys: Iterable[str]) -> tuple[int, ...]:
        """Where `item` sorts along `keys`; one that lacks a coordinate comes first."""
        at = item.coordinates
        return tuple(self._order[key].index(at[key]) if key in at else -1 for key in keys)

    def _axis(self, key: str) -> Axis:
        return self.result.axes.get(key) or Axis()
