"""One self-contained HTML page of all the results in a folder."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from privml_cli.errors import InputError
from privml_cli.report.build import build_table
from privml_cli.report.evidence import build_evidence
from privml_cli.report.forest import CLAIM_LEGEND, PI_LEGEND, claims_forest, pi_forest
from privml_cli.report.latex import to_latex
from privml_cli.report.model import Evidence, Table
from privml_cli.report.output import stored_results
from privml_cli.report.scoreboard import STANDINGS, works_of
from privml_cli.report.templating import fill
from privml_cli.report.verdicts import finding_lines, judged_cells
from privml_cli.result import Result


@dataclass(frozen=True)
class Article:
    """What the page shows of one result."""

    result: Result
    table: Table
    findings: list[str]
    evidence: Evidence
    latex: str
    figures: list[tuple[str, str]]  #: each one's caption, and its PNG in base 64
    tags: list[str]  #: what the page's filter can ask for


def render_page(folder: Path) -> str:
    results = stored_results(folder)
    if not results:
        raise InputError(f"{folder} holds no results. Run a table first, or pass --out.")
    works = works_of(results)
    return fill(
        "report.html",
        works=works,
        claims=claims_forest(works),
        claim_legend=CLAIM_LEGEND,
        pi=pi_forest(works),
        pi_legend=PI_LEGEND,
        articles={stem: _article(result, folder / stem) for stem, result in results.items()},
    )


def _article(result: Result, stem: Path) -> Article:
    table = build_table(result)
    paths = {name: Path(f"{stem}.{name}.png") for name in table.figures}
    figures = [
        (table.figures[name] or name, b64encode(path.read_bytes()).decode())
        for name, path in paths.items()
        if path.parent == stem.parent and path.is_file()
    ]
    tags = [
        *(STANDINGS[finding.status] for finding in result.findings),
        *(cell.verdict for cell in result.cells if cell.verdict),
        *(str(cell.pi_verdict) for cell in judged_cells(result)),
    ]
    findings, evidence = finding_lines(result), build_evidence(result)
    return Article(result, table, findings, evidence, to_latex(table), figures, sorted(set(tags)))
