"""Writes benchmarks/README.md and its summary, docs/performance.md, from the stored results."""

import json
import re
import sys
from typing import Any

from tabulate import tabulate

from benchmarks.harness import ROOT, Row
from benchmarks.headlines import RATIOS, SIZES, Pick

RESULTS = ROOT / "benchmarks" / "results"
LISTING = """\
# Benchmarks

`make benchmarks` measures all of this and rewrites this page and
[the summary](../docs/performance.md); `make benchmarks ARGS=runner` does one suite. privml and its
peer are measured in the same run. "CPU s" is processor time on one thread, without compilation, and
"s" is time on the clock. A ratio above 1 favours privml, and moves by a tenth or more between runs.

A "command" row times whole processes, with start-up and an empty cache. Its peer is a short script
in `peers/` that goes from the same files to the same kind of answer. A suite either asserts that
the two sides agree, or gives both scores in the remark, privml's first. A row whose score trails
the peer's by more than a hundredth does not meet its target, however fast it is.
"""
SUMMARY = """\
# Performance

Times are processor time on one thread of {machine}. `make benchmarks` measures them again, and
[the full listing](../benchmarks/README.md) has every row, with its data and method.

## Time and memory

{sizes}

## Beside other tools

Both sides run on the same input in the same run, networks in the same precision, and their answers
are checked against each other. A ratio above 1 favours privml.

{ratios}
"""


def write_pages() -> None:
    suites = {path.stem: json.loads(path.read_text()) for path in sorted(RESULTS.glob("*.json"))}
    for path, text in pages(suites).items():
        (ROOT / path).write_text(text)


def pages(suites: dict[str, Any]) -> dict[str, str]:
    sections = [LISTING]
    for name, suite in suites.items():
        about = f"Suite `{name}`, on {suite['machine']}. {suite['method']}"
        sections.append(f"## {suite['title']}\n\n{about}\n\n{suite_table(suite['rows'])}\n")
    sizes = [_size_cells(pick, rows) for pick in SIZES if (rows := picked(pick, suites))]
    ratios = [_ratio_cells(pick, rows) for pick in RATIOS if (rows := picked(pick, suites))]
    summary = SUMMARY.format(
        machine=" or ".join(sorted({suite["machine"].split(",")[0] for suite in suites.values()})),
        sizes=_table(sizes, ["Job", "Size", "Time", "Peak memory"]),
        ratios=_table(ratios, ["Job", "Size", "Peer", "Ratio"]),
    )
    return {"benchmarks/README.md": "\n".join(sections), "docs/performance.md": summary}


def picked(pick: Pick, suites: dict[str, Any]) -> list[Row]:
    rows = (Row(**row) for row in suites[pick.suite]["rows"])
    found = [row for row in rows if re.search(pick.pattern, f"{row.feature}: {row.case}")]
    if not found:
        print(f"No row of {pick.suite} matches {pick.pattern!r}.", file=sys.stderr)
    return found


def suite_table(rows: list[dict[str, Any]]) -> str:
    headers = ["Feature", "Case", "Through", "privml", "Peer", "Ratio", "Target", "Remark"]
    return _table([_cells(Row(**row)) for row in rows], headers)


def _size_cells(pick: Pick, rows: list[Row]) -> list[str]:
    seconds = [f"{_short(row.ours)} s" for row in rows if row.unit in {"CPU s", "s"}]
    peaks = [row.ours if row.unit == "GB" else row.gigabytes for row in rows]
    memory = [f"{peak:.1f} GB" for peak in peaks if peak]
    return [pick.job, rows[0].case, "".join(seconds[:1]), "".join(memory[:1])]


def _ratio_cells(pick: Pick, rows: list[Row]) -> list[str]:
    """The range of the rows' ratios, to two digits."""
    ratios = sorted({float(f"{_ratio(row):.2g}") for row in rows})
    span = f"{ratios[0]:g} to {ratios[-1]:g}x" if len(ratios) > 1 else f"{ratios[0]:g}x"
    return [pick.job, pick.size or rows[-1].case, pick.peer or rows[-1].peer, span]


def _cells(row: Row) -> list[str]:
    unit = "" if row.unit == "accuracy" else f" {row.unit}"
    peer = ratio = ""
    if row.theirs is not None:
        peer, ratio = f"{row.peer}: {_short(row.theirs)}{unit}", f"{_short(_ratio(row))}x"
    ours = f"{_short(row.ours)}{unit}"
    return [row.feature, row.case, row.interface, ours, peer, ratio, _target(row, unit), row.remark]


def _ratio(row: Row) -> float:
    return row.ours / row.theirs if row.unit == "accuracy" else row.theirs / row.ours


def _target(row: Row, unit: str) -> str:
    if row.target is None:
        return ""
    if row.theirs is not None:
        is_met, bound = _ratio(row) >= row.target, f"≥ {_short(row.target)}x"
        if is_met and row.unit != "accuracy" and row.is_less_accurate:
            return f"{bound}: **less accurate**"
    elif row.unit in {"accuracy", "points"}:
        is_met, bound = row.ours >= row.target, f"≥ {row.target:g}"
    else:
        is_met, bound = row.ours <= row.target, f"≤ {row.target:g}{unit}"
    return f"{bound}: {'met' if is_met else '**missed**'}"


def _table(cells: list[list[str]], headers: list[str]) -> str:
    return tabulate(cells, headers, "github", disable_numparse=True)


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    write_pages()
