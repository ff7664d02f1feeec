"""`privml cache`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from privml_cli.cli.options import Json

group = typer.Typer(rich_markup_mode=None, epilog="Example: privml cache clear trials")


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="cache")


@group.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: Json = False) -> None:
    """Show or clear what is stored. All of it can be computed again."""
    if context.invoked_subcommand:
        return
    from tabulate import tabulate

    from privml_cli.storage.files import cache_folder
    from privml_cli.workflows.cache_folder import measure_cache

    rows = [asdict(part) for part in measure_cache()]
    if as_json:
        print(json.dumps({"folder": str(cache_folder()), "parts": rows}))
    else:
        print(f"Cache (PRIVML_CACHE): {cache_folder()}\n\n{tabulate(rows, 'keys', floatfmt='.1f')}")


@group.command(epilog="Example: privml cache clear trials")
def clear(
    parts: Annotated[
        list[str] | None, typer.Argument(metavar="PART", help="Default: every part.")
    ] = None,
) -> None:
    """Delete what is stored. Data sets and written tables stay."""
    from privml_cli.workflows.cache_folder import clear_cache

    for part in clear_cache(parts or []):
        print(f"Cleared {part}")
