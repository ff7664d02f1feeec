"""What a set of results shows together: agreement with the papers, claims, and absent data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from privml_cli.errors import abridge
from privml_cli.report.headings import Labels
from privml_cli.report.output import stored_results
from privml_cli.report.text import escape_note
from privml_cli.result import Cell, Result
from privml_cli.storage.files import write

INDEX_MARK = "<!-- Written by `privml run --all`. -->"
CLAIM_HEADINGS = {
    "holds": "Claims that hold",
    "does not hold": "Claims that do not hold",
    "not shown": "Claims that the data neither shows nor refutes",
}


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[str]


def summarise(results: Sequence[Result]) -> list[Section]:
    """Only full runs on real data count as evidence about a paper."""
    real = [result for result in results if not (result.is_builtin or result.quick)]
    matching = {result.id: _with_verdict(result, "matches") for result in real}
    differing = [(result, cell) for result in real for cell in _with_verdict(result, "differs")]
    verdicts = {r.id: Counter(c.pi_verdict for c in r.cells if c.pi_verdict) for r in real}
    sections = [
        Section(
            f"Cells that match the papers: {sum(map(len, matching.values()))}",
            [f"{name}: {len(cells)}" for name, cells in matching.items() if cells],
        ),
        Section(f"Cells that differ: {len(differing)}", [_difference(*pair) for pair in differing]),
    ]
    optional = [
        Section(
            heading,
            [
                f"{r.id}: {f.claim} ({f.evidence})"
                for r in real
                for f in r.findings
                if f.status == status
            ],
        )
        for status, heading in CLAIM_HEADINGS.items()
    ]
    optional += [
        Section(
            "Verdicts on privileged information",
            [f"{name}: {_tally(counts)}" for name, counts in verdicts.items() if counts],
        ),
        Section("Data that is not here", _absent(results)),
        Section(
            "Quick or built-in runs, which say nothing about the papers",
            list(
                filter(
                    None,
                    [", ".join(dict.fromkeys(r.id for r in results if r.is_builtin or r.quick))],
                )
            ),
        ),
        Section(
            "Failures", [f"{r.id}: {f.method}: {f.message}" for r in results for f in r.failures]
        ),
    ]
    return sections + [section for section in optional if section.lines]


def summary_text(results: Sequence[Result]) -> str:
    blocks = ("\n  ".join([s.heading, *s.lines]) for s in summarise(results))
    return "\n\n".join([f"Summary of {len(results)} tables", *blocks])


def write_index(folder: Path) -> None:
    """The folder's README.md: its full tables and their summary. Another README is left alone."""
    path = folder / "README.md"
    if path.exists() and not path.read_bytes().startswith(INDEX_MARK.encode()):
        return
    results = [result for stem, result in stored_results(folder).items() if stem == result.id]
    lines = [INDEX_MARK, "", "# Tables", "", "| Table | Title | Data |", "|---|---|---|"]
    for result in results:
        labels = Labels(result)
        data = abridge([labels.name("dataset", name) for name in result.datasets], 6)
        cells = [
            f"[{escape_note(result.id)}](<{result.id}.md>)",
            *map(escape_note, [result.title, data]),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    for section in summarise(results):
        lines += ["", f"## {section.heading}", "", *(f"- {escape_note(x)}" for x in section.lines)]
    write(path, "\n".join(lines) + "\n")


def _tally(counts: Counter[Any]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


def _with_verdict(result: Result, verdict: str) -> list[Cell]:
    return [cell for cell in result.cells if cell.verdict == verdict]


def _difference(result: Result, cell: Cell) -> str:
    labels = Labels(result)
    where = ", ".join(labels.name(key, value) for key, value in cell.coordinates.items())
    digits = labels.metric(cell.metric).digits
    return f"{result.id}: {where}: {cell.mean:.{digits}f}, published {cell.published:.{digits}f}"


def _absent(results: Sequence[Result]) -> list[str]:
    wanting: dict[tuple[str, str], dict[str, None]] = {}
    for result in results:
        for name, remedy in result.absent.items():
            wanting.setdefault((name.partition(" ")[0], remedy), {})[result.id] = None
    return [f"{name}, for {', '.join(ids)}: {remedy}" for (name, remedy), ids in wanting.items()]
