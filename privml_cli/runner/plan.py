"""Expands a spec into trials, each with a key that covers everything its result depends on."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from pydantic import ValidationError

from privml_cli.datasets.request import Request
from privml_cli.errors import InputError
from privml_cli.runner import naming
from privml_cli.runner.hardware import Hardware
from privml_cli.runner.inspector import DataSummary, Design, Inspector
from privml_cli.runner.records import Trial
from privml_cli.runner.selection import Column, Selection
from privml_cli.spec.loading import explain
from privml_cli.spec.model import Adjustment, Method, Spec
from privml_cli.storage.memo import digest
from privml_cli.vocabulary import Metric, selects

MAX_TRIALS = 1_000_000
MAX_CANDIDATES = 100_000
WORKER = "privml_cli.runner.trial"
SHUFFLED = "{}-shuffled"


@dataclass(frozen=True)
class Series:
    """One method on one data set at one setting: a trial for each split."""

    dataset: str
    method: str
    setting: dict[str, Any]
    request: Request
    data: DataSummary
    design: Design
    trials: list[Trial]
    ingredients: dict[str, str]  #: a digest of each thing in the trials' keys, by its name
    is_seeded: bool = False  #: whether another seed may give other scores on the same rows


@dataclass
class Plan:
    spec: Spec
    selection: Selection
    methods: dict[str, Method]
    metrics: dict[str, Metric]
    inspector: Inspector
    hardware: Hardware
    reseed: int
    series: list[Series] = field(default_factory=list)
    unextracted: set[str] = field(default_factory=set)


def make_plan(
    spec: Spec,
    selection: Selection,
    *,
    device: str = "cpu",
    scheduler: str | None = None,
    reseed: int = 0,
    extract: bool = True,
) -> Plan:
    """`reseed` gives networks other seeds on the same splits. Without `extract`, a set whose
    features would have to be computed is only listed."""
    methods = _with_controls(spec)
    _refuse_if_huge(spec, methods, selection)
    inspector = Inspector(spec.origin.folders)
    hardware = Hardware(device, scheduler)
    plan = Plan(spec, selection, methods, naming.metrics(spec), inspector, hardware, reseed)
    protocol = naming.protocol(spec, inspector)
    trials = 0
    for column in selection.columns:
        for name, method in methods.items():
            for setting in _settings(spec, column, method):
                if series := _series(plan, protocol, column, name, setting, extract):
                    plan.series.append(series)
                    if (trials := trials + len(series.trials)) > MAX_TRIALS:
                        raise _too_many(spec)
    return plan


def _with_controls(spec: Spec) -> dict[str, Method]:
    """The spec's methods, with a shuffled-PI control after each that names a twin.

    Any that a user added to a table is compared with the table's proposed methods.
    """
    added = spec.origin.added
    proposed = [n for n, m in spec.methods.items() if m.role == "proposed" and n not in added]
    methods = {}
    for name, method in spec.methods.items():
        rivals = method.against + proposed if name in added else method.against
        methods[name] = method.model_copy(update={"against": rivals})
        if method.twin and SHUFFLED.format(name) not in spec.methods:
            methods[SHUFFLED.format(name)] = method.model_copy(
                update={
                    "label": f"{method.label or name}, shuffled PI",
                    "role": "control",
                    "twin": None,
                    "against": [],
                    "reconstruction": False,
                    "protocol": method.protocol | {"pi": "shuffled"},
                }
            )
    return methods


def _too_many(spec: Spec) -> InputError:
    return spec.origin.error(("vary",), f"over {MAX_TRIALS:,} trials, the limit. Vary less.")


def _refuse_if_huge(spec: Spec, methods: dict[str, Method], selection: Selection) -> None:
    def size(grid: dict[str, Any]) -> int:
        return math.prod(len(values) if isinstance(values, list) else 0 for values in grid.values())

    repeats = (spec.protocol.model_extra or {}).get("repeats")
    least = len(selection.columns) * (repeats if isinstance(repeats, int) else 1)
    if least * sum(size(spec.vary | method.vary) for method in methods.values()) > MAX_TRIALS:
        raise _too_many(spec)
    for name, method in methods.items():
        if sum(map(size, method.tune)) > MAX_CANDIDATES:
            problem = f"over {MAX_CANDIDATES:,} settings, the limit. Use ranges with `candidates`."
            raise spec.origin.error(("methods", name, "tune"), problem)


def _settings(spec: Spec, column: Column, method: Method) -> Iterator[dict[str, Any]]:
    grid = {"features": [], **spec.vary, **method.vary} | {"features": column.features}
    for values in product(*grid.values()):
        setting = _plain(dict(zip(grid, values, strict=True)))
        yield {key: v for key, v in setting.items() if key != "features" or v is not None}


def _adjustment(
    plan: Plan, protocol: str, column: Column, name: str, setting: dict[str, Any]
) -> Adjustment | None:
    """Sends each setting where it belongs, under the method's own choices and the overrides."""
    spec, method = plan.spec, plan.methods[name]
    parts: dict[str, dict[str, Any]] = {
        "data": dict(column.choice.options),
        "protocol": dict(spec.protocol.model_extra or {}),
        "params": {},
    }
    options = plan.inspector.parameters(protocol)
    of_data = {key for other in plan.selection.columns for key in other.local.entry.options}
    for key, value in setting.items():
        if key in options:
            parts["protocol"][key] = value
        elif key in column.local.entry.options:
            parts["data"][key] = value
        elif key != "features" and key not in of_data:
            parts["params"][key] = value
    # A control follows the overrides of the method that it controls.
    own = name if name in spec.methods else name.removesuffix(SHUFFLED.format(""))
    at = {"dataset": column.choice.id, **setting}
    overrides = [
        o for o in spec.overrides if any(selects(o.when, at | {"method": m}) for m in (name, own))
    ]
    if any(override.skip for override in overrides):
        return None
    for source in (method, *overrides):
        for part, values in parts.items():
            values |= getattr(source, part)
    return Adjustment(**_plain(parts))


def _series(
    plan: Plan, protocol: str, column: Column, name: str, setting: dict[str, Any], extract: bool
) -> Series | None:
    spec, inspector, hardware, method = plan.spec, plan.inspector, plan.hardware, plan.methods[name]
    if (chosen := _adjustment(plan, protocol, column, name, setting)) is None:
        return None
    naming.check_data_options(spec, column, chosen.data)
    request = Request(
        column.local, setting.get("features"), chosen.data, column.test, hardware.local_device
    )
    if not extract and request.needs_extraction and not inspector.has_seen(request):
        plan.unextracted.add(column.choice.id)
        return None
    recipe, references = naming.recipe(spec, name, method, chosen.params, inspector)
    data = inspector.data(request)
    try:
        design = inspector.design(protocol, chosen.protocol, request)
    except ValidationError as error:
        at, problem = explain(error, inspector.parameters(protocol))
        own = at[:1] and at[0] in method.protocol
        raise spec.origin.error(
            (*("methods", name) * bool(own), "protocol", *at), problem
        ) from None
    except InputError as error:
        raise InputError(f"{spec.id}, {name} on {column.choice.id}: {error}") from None
    scorers = [
        {"id": m.id, "sign": m.sign, "function": m.function, "response": m.response}
        for m in plan.metrics.values()
    ]
    functions = [metric.function for metric in plan.metrics.values() if metric.function]
    used = (WORKER, protocol, *references, *functions)
    code = inspector.code(*used)
    is_neural = "torch" in code.libraries
    task = recipe | {
        "metrics": scorers,
        "seed": spec.seed,
        "model_seed": spec.seed + plan.reseed * (is_neural or method.sensitive),
        "device": hardware.device if is_neural else "cpu",
    }
    ingredients = {
        "the data": data.sha256,
        "the protocol's options": digest([protocol, design.options]),
        "the parameters": digest([recipe, [list(grid) for grid in recipe["tune"]]]),
        "the metrics": digest(scorers),
        "the seed": digest([task["seed"], task["model_seed"]]),
        "the device": f"{hardware.device} {hardware.precision}" if is_neural else "cpu",
        **{f"the code of {module}": value for module, value in code.modules.items()},
        **{f"the version of {library}": value for library, value in code.libraries.items()},
    }
    base, version = digest(ingredients), code.digest
    trials = [
        Trial(
            digest([base, split]),
            protocol,
            chosen.protocol,
            task | {"split": split},
            inspector.folders,
            used,
            version,
        )
        for split in design.splits
    ]
    is_seeded = (
        is_neural
        or method.sensitive
        or chosen.protocol.get("pi") == "shuffled"
        or any(naming.takes_seed(reference, inspector) for reference in references)
    )
    return Series(
        column.choice.id, name, setting, request, data, design, trials, ingredients, is_seeded
    )


def _plain(value: Any) -> Any:
    """Built-in types only, as a worker or a stored result would see them."""
    return json.loads(json.dumps(value))
