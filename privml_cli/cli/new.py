"""`privml new`."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: privml new my-study && privml run my-study.yaml")(new)


def new(
    name: Annotated[
        Path, typer.Argument(metavar="NAME", help="The spec's name; it may be in a folder.")
    ],
) -> None:
    """Write a starter spec for your own data and method. It runs as it is, on an example file."""
    from privml_cli.workflows.new_study import new_study

    for path in (written := new_study(name)):
        print(f"Wrote {path}")
    print(f"Next: privml run {written[0]}")
