"""Regression baselines: the numbers that a spec gave before, and how far they may move."""

import json
import math
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from privml_cli.errors import InputError
from privml_cli.result import Cell, Result
from privml_cli.spec.model import Spec
from privml_cli.storage.files import write

FORMAT = 1
#: Of a metric's unit, or of a larger value: room for another CPU's rounding, and no more.
ROUNDING = 0.002
#: Another CPU moves a network's score by at most as much as another seed does.
SEED_DEVIATIONS = 3

#: By "quick|full/data set/features", then by the cell's other coordinates: [value, tolerance].
Entries = dict[str, dict[str, list[Any]]]


@dataclass
class Check:
    compared: int = 0
    drifts: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def baseline_path(spec: Spec) -> Path:
    return spec.origin.path.with_name(f"{spec.id}.baseline.json")


def read_baseline(path: Path) -> Entries:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            return stored["entries"]
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} is not a baseline. Restore it, or delete it and --update."
        ) from None
    raise InputError(f"{path} has baseline format {stored['format']}. Upgrade privml.")


def update_baseline(path: Path, result: Result, reseeded: list[Result]) -> int:
    """Store `result`, with tolerances from its spread over seeds. Other entries stay."""
    cells, others = _guarded(result), [_guarded(other) for other in reseeded]
    variances = {
        at: statistics.variance([cell.mean, *(o[at].mean for o in others)])  # type: ignore[type-var]
        for at, cell in cells.items()
        if others and all(at in run and run[at].mean is not None for run in [cells, *others])
    }
    # Three seeds can agree by chance, so a cell that varies also borrows from those like it.
    pools: dict[tuple[str, str], list[Any]] = {}
    for at, variance in variances.items():
        pools.setdefault((at[0], cells[at].metric), []).extend([variance] if variance else [])
    fresh: Entries = {}
    for at, cell in cells.items():
        stored: list[Any] = [_text(cell), None]
        if cell.mean is not None:
            metric, variance = result.metrics.get(cell.metric), variances.get(at)
            tolerance = ROUNDING * max(metric.unit if metric else 1, abs(cell.mean))
            if variance:
                pooled = statistics.median(pools[at[0], cell.metric])
                tolerance = max(tolerance, SEED_DEVIATIONS * math.sqrt(max(variance, pooled)))
            stored = [float(f"{cell.mean:.6g}"), float(f"{tolerance:.2g}")]
        fresh.setdefault(at[0], {})[at[1]] = stored
    write(path, _dumps(read_baseline(path) | fresh))
    return len(cells)


def compare(entries: Entries, result: Result) -> Check:
    check, cells = Check(), _guarded(result)
    ran = dict.fromkeys(group for group, _ in cells)
    mode = "quick/" if result.quick else "full/"
    check.skipped += [f"{group} has no baseline" for group in ran if group not in entries]
    check.skipped += [f"{g} did not run" for g in entries if g.startswith(mode) and g not in ran]
    for (group, name), cell in cells.items():
        if group not in entries:
            continue
        check.compared += 1
        if name not in entries[group]:
            check.drifts.append(f"{group}: {name}: new, with no baseline")
            continue
        expected, tolerance = entries[group][name]
        if cell.mean is None or tolerance is None:
            if _text(cell) != expected:
                check.drifts.append(f"{group}: {name}: {_text(cell)!r}, expected {expected!r}")
        elif abs(cell.mean - expected) > tolerance:
            check.drifts.append(
                f"{group}: {name}: {cell.mean:.6g}, expected {expected} ± {tolerance}"
            )
    gone = [(g, name) for g in ran for name in entries.get(g, {}) if (g, name) not in cells]
    check.drifts += [f"{group}: {name}: no longer computed" for group, name in gone]
    return check


def _guarded(result: Result) -> dict[tuple[str, str], Cell]:
    """All cells but timings, and the diagnostics."""
    cells = [cell for cell in result.cells if not result.metrics[cell.metric].timing]
    guarded = {}
    for cell in cells + result.diagnostics:
        setting = dict(cell.setting)
        group = ["quick" if result.quick else "full", cell.dataset, setting.pop("features", "")]
        name = [cell.method, *(f"{key}={value}" for key, value in setting.items()), cell.metric]
        guarded["/".join(filter(None, group)), " ".join(name)] = cell
    return guarded


def _text(cell: Cell) -> str:
    return "; ".join(dict.fromkeys(map(str, cell.values)))


def _dumps(entries: Entries) -> str:
    """JSON with a line for each cell, so that a change reads well in a diff."""
    groups = (
        f" {json.dumps(group)}: {{\n"
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(pair)}" for name, pair in cells.items())
        + "\n }"
        for group, cells in sorted(entries.items())
    )
    return f'{{"format": {FORMAT}, "entries": {{\n' + ",\n".join(groups) + "\n}}\n"
