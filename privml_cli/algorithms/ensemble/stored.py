"""A fitted ensemble as dictionaries, lists and arrays, which is what a model file can hold."""

from dataclasses import fields
from typing import Any

from privml_cli.algorithms.ensemble.boosting import Boosted
from privml_cli.algorithms.ensemble.calibration import Calibration
from privml_cli.algorithms.ensemble.design import Design
from privml_cli.algorithms.ensemble.forest import Forest
from privml_cli.algorithms.ensemble.smooth import KernelRidge, Linear
from privml_cli.algorithms.ensemble.stack import Stack
from privml_cli.algorithms.ensemble.teaching import Part

#: These names, and those of the classes' fields, are part of the model file's format.
KINDS: dict[str, Any] = {
    "part": Part,
    "stack": Stack,
    "design": Design,
    "calibration": Calibration,
    "linear": Linear,
    "kernel": KernelRidge,
    "forest": Forest,
    "boosted": Boosted,
}
NAMES = {kind: name for name, kind in KINDS.items()}


def flattened(value: Any) -> Any:
    if isinstance(value, list):
        return [flattened(item) for item in value]
    if type(value) not in NAMES:
        return value
    contents = {field.name: flattened(getattr(value, field.name)) for field in fields(value)}
    return {"kind": NAMES[type(value)]} | contents


def rebuilt(value: Any) -> Any:
    if isinstance(value, list):
        return [rebuilt(item) for item in value]
    if not isinstance(value, dict):
        return value
    return KINDS[value["kind"]](**{key: rebuilt(v) for key, v in value.items() if key != "kind"})
