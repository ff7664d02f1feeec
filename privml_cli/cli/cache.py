"""`privml cache`."""

import json
import shutil
from typing import Annotated

import typer

from privml_cli.cli.options import Json
from privml_cli.errors import InputError, suggest

#: Only these sub-folders are ever deleted, whatever else PRIVML_CACHE may hold.
PARTS = {
    "trials": "finished trials",
    "features": "features of photos and audio",
    "unpacked": "archives that a loader has unpacked",
    "figures": "drawn figures",
    "facts": "fingerprints of data and code",
}
group = typer.Typer(rich_markup_mode=None, epilog="Example: privml cache clear trials")


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="cache")


@group.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: Json = False) -> None:
    """Show or clear what is stored. All of it can be computed again."""
    if context.invoked_subcommand:
        return
    from tabulate import tabulate

    from privml_cli.storage.files import cache_folder, files_under

    rows = []
    for part, content in PARTS.items():
        sizes = [path.stat().st_size for path in files_under(cache_folder() / part)]
        rows.append({"part": part, "holds": content, "files": len(sizes), "MB": sum(sizes) / 1e6})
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
    from privml_cli.storage.files import cache_folder

    for part in set(parts or []) - set(PARTS):
        raise InputError(f"The cache has no part '{part}'. {suggest(part, PARTS)}")
    for part in parts or PARTS:
        if (folder := cache_folder() / part).exists():
            shutil.rmtree(folder)
        print(f"Cleared {part}")
