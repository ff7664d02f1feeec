"""`privml data`."""

import json
import logging
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli.options import Device, Json

log = logging.getLogger(__name__)
group = typer.Typer(
    help="List, fetch, add and verify data sets.",
    epilog="Example: privml data fetch flowers17",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Names = Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Default: every set.")]


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="data")


@group.command("list", epilog="Example: privml data list aadb")
def list_sets(names: Names = None, as_json: Json = False) -> None:
    """Show which sets are here. With names, also their credits, terms and how to get them."""
    from tabulate import tabulate

    from privml_cli.datasets.registry import dataset_names, entry_for
    from privml_cli.storage.files import data_folder

    rows = []
    for entry in map(entry_for, names or dataset_names()):
        status = entry.status()
        row = {"name": entry.name, "kind": entry.kind, "status": status, "summary": entry.summary}
        if names or as_json:
            row |= {"credit": entry.credit, "terms": entry.terms, "caution": entry.caution}
            row |= {"download": entry.size * entry.fetchable, "to get it": entry.remedy()}
        rows.append(row)
    if as_json:
        print(json.dumps(rows))
    elif names:
        print("\n\n".join("\n".join(f"{k}: {v}" for k, v in row.items() if v) for row in rows))
    else:
        print(tabulate(rows, "keys", disable_numparse=True))
    log.info("Data folder (PRIVML_DATA): %s", data_folder())


@group.command(epilog="Example: privml data fetch oasis")
def fetch(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The sets to download.")],
    device: Device = "cpu",
) -> None:
    """Download sets from their pinned addresses."""
    from privml_cli.datasets import acquire
    from privml_cli.datasets.registry import entry_for

    for entry in [entry_for(name) for name in names]:
        if entry.fetchable:
            log.info("%s: %s; terms: %s. %s", entry.name, entry.size, entry.terms, entry.caution)
        acquire.fetch(entry, device)
        _report(entry.name)


@group.command(epilog="Example: privml data add aadb datasetImages_warp256.zip")
def add(
    name: Annotated[str, typer.Argument(help="The set.")],
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Archives, folders or files.")],
) -> None:
    """Add a set's files that you downloaded yourself."""
    from privml_cli.datasets import acquire
    from privml_cli.datasets.registry import entry_for

    acquire.add(entry_for(name), paths)
    _report(name)


@group.command(epilog="Example: privml data verify oasis")
def verify(names: Names = None) -> None:
    """Compare the files that are here with their pinned checksums. Exits with 1 if one differs."""
    from privml_cli.datasets import acquire
    from privml_cli.datasets.registry import dataset_names, entry_for

    is_sound = True
    for entry in map(entry_for, names or dataset_names()):
        states, status = acquire.verify(entry), entry.status()
        changed = [path for path, state in states.items() if state == "changed"]
        if names or status not in {"absent", "built in"}:
            intact = list(states.values()).count("ok")
            print(f"{entry.name}: {status}; {intact} of {len(states)} pinned files match")
            print(*(f"  changed: {path}\n" for path in changed), sep="", end="")
            is_sound &= not changed and not (names and status in {"absent", "incomplete"})
    if not is_sound:
        raise typer.Exit(1)


def _report(name: str) -> None:
    from privml_cli.datasets.registry import entry_for

    entry = entry_for(name)
    status = entry.status()
    print(f"{name}: {status}, in {entry.folder}")
    if status != "present":
        lacking = ", ".join(entry.lacking(entry.files(), "*"))
        log.info("It still lacks %s: %s.", lacking, entry.remedy())
