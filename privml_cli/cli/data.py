"""`privml data`."""

import json
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli.options import Device, Json

if TYPE_CHECKING:
    from privml_cli.workflows.data_folder import SetState

log = logging.getLogger(__name__)
group = typer.Typer(
    help="List, fetch, add, verify and remove data sets.",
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

    from privml_cli.datasets.registry import dataset_names
    from privml_cli.storage.files import data_folder
    from privml_cli.workflows.data_folder import state_of

    rows = []
    for state in map(state_of, names or dataset_names()):
        entry = state.entry
        row = {"name": entry.name, "kind": entry.kind, "status": state.status}
        row["summary"] = entry.summary
        if names or as_json:
            row |= {"credit": entry.credit, "terms": entry.terms, "caution": entry.caution}
            row["download"] = entry.size if entry.fetchable else ""
            row["to get it"] = entry.remedy()
            row["problem"] = state.problem if state.status == "broken" else ""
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
    """Download sets from their pinned addresses. Only what they lack is asked for."""
    from privml_cli.datasets.registry import entry_for
    from privml_cli.workflows.data_folder import fetch_set

    for entry in [entry_for(name) for name in names]:
        if entry.fetchable:
            log.info("%s: %s; terms: %s. %s", entry.name, entry.size, entry.terms, entry.caution)
        _report(fetch_set(entry.name, device))


@group.command(epilog="Example: privml data add aadb datasetImages_warp256.zip")
def add(
    name: Annotated[str, typer.Argument(help="The set.")],
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Archives, folders or files.")],
) -> None:
    """Add a set's files that you downloaded yourself."""
    from privml_cli.workflows.data_folder import add_set

    _report(add_set(name, paths))


@group.command(epilog="Example: privml data remove voc2007")
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="The sets to delete.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask on a terminal.")] = False,
) -> None:
    """Delete sets from the data folder. What a link there points to stays."""
    from privml_cli.workflows.data_folder import removable, remove_set

    folders = [str(removable(name).folder) for name in names]
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete {', '.join(folders)}?", abort=True, err=True)
    for name in names:
        _report(remove_set(name))


@group.command(epilog="Example: privml data verify oasis")
def verify(names: Names = None) -> None:
    """Load the sets, and check their pinned checksums. Exits with 1 if one is broken or differs."""
    from privml_cli.datasets.registry import dataset_names
    from privml_cli.workflows.data_folder import verify_set

    is_sound = True
    for found in map(verify_set, names or dataset_names()):
        state, files = found.state, found.files
        if not names and state.status in {"absent", "built in"}:
            continue
        faults = [f"changed: {path}" for path in files if files[path] == "changed"]
        if state.status == "broken":
            faults.append(state.problem)
        intact = f"{list(files.values()).count('ok')} of {len(files)} pinned files match"
        print(f"{state.entry.name}: {state.status}; {intact}", *faults, sep="\n  ")
        if faults or (names and not state.is_usable):
            is_sound = False
    if not is_sound:
        raise typer.Exit(1)


def _report(state: "SetState") -> None:
    print(f"{state.entry.name}: {state.status}, in {state.entry.folder}")
    if state.problem:
        log.info("%s", state.problem)
