"""Writes docs/performance.md from the stored results."""

import json
from pathlib import Path
from typing import Any

from tabulate import tabulate

from benchmarks.harness import ROOT, Row

RESULTS = Path(__file__).with_name("results")
INTRODUCTION = """\
# Performance

`make benchmarks` measures all of this and rewrites the page; `make benchmarks ARGS=runner` does
one suite. privml and its peer are measured in the same run. "CPU s" is processor time on one
thread, without compilation, and "s" is time on the clock. A ratio above 1 favours privml.

A "command" row times whole processes, with start-up and an empty cache. Its peer is a short script
in `benchmarks/peers/` that goes from the same files to the same kind of answer. A suite either
asserts that the two sides agree, or gives both scores in the remark, privml's first.
Variants of a measured method, such as SVM+ or the other designs, have no row of their own. Ratios
move by a tenth or more between runs, so a row at the edge of its target goes either way.

## Why some rows miss

- **Commands on small files** wait for scikit-learn, numba or torch to load. The scripts load fewer
  of them.
- **`compare`, `vsvr train`, `regularized complete` and `bags`** tune and test several methods, and
  the scripts fewer or simpler ones. `bags` compares every two instances; single precision would
  save a tenth of its time, but lose exact ties.
- **Tables**, the edge lists of `regularized modules` too, are parsed as text and then converted:
  two passes where pandas takes one. Arrow's typed parser alone is no faster than pandas', and
  NumPy's is slower.
- **`mlr predict`** caches each photo's pixels, which pays only with large photos.
- **Ranking losses with ten labels** cost the overhead of small torch calls. A list of pairs or a
  hand-written gradient does not reach the target. A compiled kernel does, but it would be a second
  copy of each loss, for the CPU alone, to save 1% of a training step.
"""


def write_page() -> None:
    sections = [INTRODUCTION]
    for path in sorted(RESULTS.glob("*.json")):
        suite = json.loads(path.read_text())
        about = f"Suite `{path.stem}`, on {suite['machine']}. {suite['method']}"
        sections.append(f"## {suite['title']}\n\n{about}\n\n{suite_table(suite['rows'])}\n")
    (ROOT / "docs" / "performance.md").write_text("\n".join(sections))


def suite_table(rows: list[dict[str, Any]]) -> str:
    headers = ["Feature", "Case", "Through", "privml", "Peer", "Ratio", "Target", "Remark"]
    return tabulate([_cells(Row(**row)) for row in rows], headers, "github", disable_numparse=True)


def _cells(row: Row) -> list[str]:
    higher_is_better = row.unit == "accuracy"
    unit = "" if higher_is_better else f" {row.unit}"
    peer = ratio = target = ""
    if row.theirs is not None:
        factor = row.ours / row.theirs if higher_is_better else row.theirs / row.ours
        peer, ratio = f"{row.peer}: {_short(row.theirs)}{unit}", f"{_short(factor)}x"
    if row.target is not None:
        if row.theirs is not None:
            is_met, bound = factor >= row.target, f"≥ {_short(row.target)}x"
        elif higher_is_better:
            is_met, bound = row.ours >= row.target, f"≥ {row.target:g}"
        else:
            is_met, bound = row.ours <= row.target, f"≤ {row.target:g}{unit}"
        target = f"{bound}: {'met' if is_met else '**missed**'}"
    ours = f"{_short(row.ours)}{unit}"
    return [row.feature, row.case, row.interface, ours, peer, ratio, target, row.remark]


def _short(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
