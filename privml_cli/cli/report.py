"""`privml report`."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: privml run table5.3 && privml report")(report)


def report(
    out: Annotated[
        Path,
        typer.Option("--out", "-o", file_okay=False, help="The folder that holds the results."),
    ] = Path("tables"),
) -> None:
    """Write report.html: one self-contained page of all results in the folder."""
    from privml_cli.report.page import render_page
    from privml_cli.storage.files import write

    write(out / "report.html", render_page(out))
    print(out / "report.html")
