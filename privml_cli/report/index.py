"""A folder's README.md: the scoreboard, the forest plots and the index of its full tables."""

from collections.abc import Iterator
from pathlib import Path

from privml_cli.errors import abridge
from privml_cli.report import forest
from privml_cli.report.headings import Labels
from privml_cli.report.markdown import escape, pipe_table
from privml_cli.report.output import stored_results
from privml_cli.report.scoreboard import Work, scoreboard, works_of
from privml_cli.report.templating import fill
from privml_cli.result import Result
from privml_cli.storage.files import write

MARK = "<!-- Written by `privml run --all`. -->"
PLOTS = {
    "claims.svg": ("Every claim's gain", forest.claims_forest, forest.CLAIM_LEGEND),
    "pi.svg": ("Every gain from privileged information", forest.pi_forest, forest.PI_LEGEND),
}


def write_index(folder: Path) -> None:
    """Another README is left alone."""
    path = folder / "README.md"
    if path.exists() and not path.read_bytes().startswith(MARK.encode()):
        return
    works = works_of({stem: r for stem, r in stored_results(folder).items() if stem == r.id})
    blocks = [MARK, "# Tables", *_scoreboard(works)]
    for name, (heading, plot, legend) in PLOTS.items():
        if bands := plot(works):
            write(folder / name, fill("forest.svg", heading=heading, forest=bands, legend=legend))
            blocks += [f"## {heading}", f"![{heading}, with its 95% interval]({name})"]
    for work in works:
        rows = [_index_row(result) for result in work.results.values()]
        header = ["Table", "Title", "Data", "Cells matched", "Claims"]
        blocks += [f"## {escape(work.name)}", pipe_table(header, rows)]
    write(path, "\n\n".join(blocks) + "\n")


def _scoreboard(works: list[Work]) -> Iterator[str]:
    if works:
        board = scoreboard(works, with_names=True)
        header = [*board.stub, *(" ".join(column).strip() for column in board.columns)]
        rows = [[*row.heads, *(part.text for (part,) in row.entries)] for row in board.rows]
        yield pipe_table(header, [list(map(escape, row)) for row in rows])
        yield (
            "A cell is compared with its published figure only where data, features and protocol "
            "are the paper's. An open claim is neither shown nor refuted. A claim that is judged "
            "on a stand-in, or with a reconstructed method, does not settle the paper's."
        )


def _index_row(result: Result) -> list[str]:
    labels = Labels(result)
    data = abridge([labels.name("dataset", name) for name in result.datasets], 3)
    verdicts = [cell.verdict for cell in result.cells if cell.verdict]
    matched = f"{verdicts.count('matches')} of {len(verdicts)}" if verdicts else ""
    claims = "; ".join(finding.status for finding in result.findings)
    link = f"[{escape(result.id)}](<{result.id}.md>)"
    return [link, *map(escape, [result.title, data, matched, claims])]
