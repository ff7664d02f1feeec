"""How commands print results."""

import logging
import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from privml_cli.result import Result

log = logging.getLogger(__name__)
PIPE_WIDTH = 100

Details = Annotated[
    bool, typer.Option("--details", help="Also print the evidence: controls, gains and notes.")
]


def print_result(result: "Result", details: bool = False) -> None:
    """The table and a line for each claim; with `details`, the evidence too."""
    from privml_cli.report.build import build_table
    from privml_cli.report.evidence import build_evidence
    from privml_cli.report.terminal import to_terminal
    from privml_cli.report.verdicts import finding_lines

    evidence = build_evidence(result) if details else None
    table, styled = build_table(result), sys.stdout.isatty()
    typer.echo(to_terminal(table, finding_lines(result), evidence, _width(), styled))


def note_absent(results: Sequence["Result"]) -> None:
    """Say on standard error, in one line, which data is not here and how to get it."""
    from privml_cli.report.summary import absent_line

    if line := absent_line(results):
        log.info("%s", line)


def print_summary(results: Sequence["Result"], err: bool = False) -> None:
    from privml_cli.report.summary import summary_text

    typer.echo(summary_text(results, _width()), err=err)


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPE_WIDTH
