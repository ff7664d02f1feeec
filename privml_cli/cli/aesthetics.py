"""`privml aesthetics`."""

import typer

from privml_cli.cli.tables import chapter_app


def register(app: typer.Typer) -> None:
    chapter_app(app, "aesthetics", "table5.3")
