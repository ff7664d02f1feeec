"""What to say at the end of a run: the data that is absent, and what its tables show together."""

from collections.abc import Iterator, Sequence

from privml_cli.report.scoreboard import scoreboard, works_of
from privml_cli.report.terminal import grid, wrapped
from privml_cli.result import Result


def absent_line(results: Sequence[Result]) -> str:
    """Empty if nothing is absent. One set comes with its remedy, and several with where to ask."""
    remedies = {
        name.partition(" ")[0]: remedy for r in results for name, remedy in r.absent.items()
    }
    if len(remedies) > 1:
        command = f"privml data list {' '.join(remedies)}"
        return f"Not here: {len(remedies)} data sets; `{command}` says how to get them."
    return "".join(f"Not here: {name}; {remedy}." for name, remedy in remedies.items())


def summary_text(results: Sequence[Result], width: int) -> str:
    works = works_of({result.id: result for result in results})
    blocks = [
        f"Summary of {len(results)} table{'s' * (len(results) != 1)}",
        "\n".join(wrapped(line, width, "  ") for line in _not_evidence(results)),
        grid(scoreboard(works, with_names=False), width) if works else "",
    ]
    counted = [result for work in works for result in work.counted.values()]
    lists = {
        "Cells that differ from the published figure": [
            f"{r.id}: {count}"
            for r in counted
            if (count := sum(cell.verdict == "differs" for cell in r.cells))
        ],
        "Claims that do not hold": [
            f"{r.id}: {f.claim}" for r in counted for f in r.findings if f.status == "does not hold"
        ],
        "Failures": [f"{r.id}: {f.method}: {f.message}" for r in results for f in r.failures],
    }
    for heading, lines in lists.items():
        if lines:
            blocks.append("\n  ".join([heading, *(wrapped(x, width - 2, "    ") for x in lines)]))
    return "\n\n".join(filter(None, blocks))


def _not_evidence(results: Sequence[Result]) -> Iterator[str]:
    if names := [result.id for result in results if result.is_builtin]:
        yield f"No real data, so these say nothing about the papers: {', '.join(names)}."
    if any(result.quick for result in results):
        yield "Quick runs say nothing about the papers, and are not counted."
