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
    from privml_cli.report.text import to_terminal

    is_terminal = sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if is_terminal else PIPE_WIDTH
    typer.echo(to_terminal(build_table(result), width, styled=is_terminal))


def note_absent(results: Sequence["Result"]) -> None:
    """Say on standard error, in one line, which data is not here and how to get it."""
    if names := dict.fromkeys(name for result in results for name in result.absent):
        log.info("Not here: %s. See `privml data list`.", ", ".join(names))


def print_summary(results: Sequence["Result"], err: bool = False) -> None:
    from privml_cli.report.summary import summary_text

    typer.echo(summary_text(results), err=err)
