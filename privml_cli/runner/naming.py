"""Looks up the names in a spec: its protocol, estimators, parameters, metrics and data options."""

import json
from typing import Any

from privml_cli import algorithms
from privml_cli.errors import InputError, suggest
from privml_cli.metrics.catalog import known_metrics
from privml_cli.protocols.names import PROTOCOLS
from privml_cli.runner.inspector import Inspector
from privml_cli.runner.selection import Column
from privml_cli.spec.documents import Location
from privml_cli.spec.model import Method, Spec
from privml_cli.vocabulary import Metric


def protocol(spec: Spec, inspector: Inspector) -> str:
    """The `module:Class` of the spec's protocol."""
    name, at = spec.protocol.name, ("protocol", "name")
    if ":" in name:
        return _known(spec, at, name, inspector)
    if name not in PROTOCOLS:
        raise spec.origin.error(at, f"there is no protocol '{name}'. {suggest(name, PROTOCOLS)}")
    return PROTOCOLS[name]


def metrics(spec: Spec) -> dict[str, Metric]:
    """The spec's metrics: the catalogue's, with whatever the spec says on top."""
    found = {}
    for position, metric in enumerate(spec.metrics):
        given = metric.model_dump(exclude_unset=True)
        if metric.id not in known_metrics() and len(given) == 1:
            problem = f"there is no metric '{metric.id}'. {suggest(metric.id, known_metrics())}"
            raise spec.origin.error(("metrics", position), problem)
        found[metric.id] = Metric(
            **{"label": metric.id} | known_metrics().get(metric.id, {}) | given
        )
    return found


def check_data_options(spec: Spec, column: Column, options: dict[str, Any]) -> None:
    known = column.local.entry.options
    for option in options.keys() - known.keys():
        problem = f"{column.choice.name} has no option '{option}'. {suggest(option, known)}"
        raise spec.origin.error(("datasets",), problem)


def recipe(
    spec: Spec, name: str, method: Method, params: dict[str, Any], inspector: Inspector
) -> tuple[dict[str, Any], list[str]]:
    """How to build a method's estimator, with full references; and a list of those references."""
    at = ("methods", name)
    references: list[str] = []

    def spelled_out(value: Any) -> Any:
        if isinstance(value, list):
            return [spelled_out(item) for item in value]
        if not isinstance(value, dict):
            return value
        value = {key: spelled_out(item) for key, item in value.items()}
        if isinstance(value.get("estimator"), str):
            value["estimator"] = _estimator(spec, (*at, "estimator"), value["estimator"], inspector)
            references.append(value["estimator"])
        return value

    tune = json.loads(json.dumps(method.model_dump(include={"tune"})["tune"]))
    built = spelled_out({"estimator": method.estimator, "params": params, "tune": tune})
    if method.estimator:
        accepted = _accepted(spec, (*at, "estimator"), built["estimator"], inspector)
        places: dict[str, Location] = {key: (*at, "tune", key) for grid in tune for key in grid}
        places |= {
            key: ("vary", key) if key in spec.vary else (*at, "params", key) for key in params
        }
        for key, place in places.items():
            if "*" not in accepted and key.partition("__")[0] not in accepted:
                problem = f"{method.estimator} has no such parameter. {suggest(key, accepted)}"
                raise spec.origin.error(place, problem)
    return built | {"points": method.candidates}, references


def takes_seed(reference: str, inspector: Inspector) -> bool:
    try:
        return "random_state" in inspector.parameters(reference)
    except Exception:  # a module that fails to import fails its own trials, and no others
        return False


def _estimator(spec: Spec, at: Location, name: str, inspector: Inspector) -> str:
    if ":" in name:
        return _known(spec, at, name, inspector)
    if name not in dir(algorithms):
        raise spec.origin.error(
            at,
            f"privml has no estimator '{name}'. {suggest(name, dir(algorithms))} "
            "For any other, write module:Class, as in sklearn.linear_model:Ridge.",
        )
    return f"{algorithms.__name__}:{name}"


def _known(spec: Spec, at: Location, reference: str, inspector: Inspector) -> str:
    module = reference.partition(":")[0]
    if not all(map(str.isidentifier, module.split("."))) or not inspector.scanner.knows(module):
        problem = f"there is no module '{module}'. Put it beside the spec, or install it."
        raise spec.origin.error(at, problem)
    return reference


def _accepted(spec: Spec, at: Location, reference: str, inspector: Inspector) -> list[str]:
    try:
        return inspector.parameters(reference)
    except InputError as error:
        raise spec.origin.error(at, str(error)) from None
    except Exception:  # a module that fails to import fails its own trials, and no others
        return ["*"]
