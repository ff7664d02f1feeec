"""`privml list` and `privml run`, for all tables or for one chapter's."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli.options import AnyDevice, Jobs, Json
from privml_cli.cli.results import Details, note_absent
from privml_cli.errors import InputError


def register(app: typer.Typer, chapter: str = "*", example: str = "table5.3") -> None:
    prefix = "privml" if chapter == "*" else f"privml {chapter}"
    app.command("list", epilog=f"Example: {prefix} list --json")(_list_command(chapter))
    app.command("run", epilog=f"Example: {prefix} run {example} --quick")(_run_command(chapter))


def chapter_app(app: typer.Typer, chapter: str, example: str) -> typer.Typer:
    """Add a chapter's command group, with its `list` and `run`; `example` is one of its ids."""
    from privml_cli.cli.app import COMMANDS

    group = typer.Typer(
        help=COMMANDS[chapter][1],
        epilog=f"Example: privml {chapter} run {example} --quick",
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    register(group, chapter, example)
    app.add_typer(group, name=chapter)
    return group


def _list_command(chapter: str) -> Callable[..., None]:
    def list_tables(as_json: Json = False) -> None:
        """List the tables."""
        from tabulate import tabulate

        from privml_cli.spec.loading import bundled_specs, load_spec

        specs = [load_spec(name) for name in bundled_specs(chapter)]
        rows = [
            {"id": s.id, "chapter": s.origin.path.parent.name, "title": s.title, "source": s.source,
             "datasets": list(dict.fromkeys(choice.name for choice in s.datasets))}
            for s in specs
        ]  # fmt: skip
        shown = [{key: row[key] for key in ("id", "chapter", "title")} for row in rows]
        print(json.dumps(rows) if as_json else tabulate(shown, "keys", disable_numparse=True))

    return list_tables


def _run_command(chapter: str) -> Callable[..., None]:
    def complete(start: str) -> list[str]:
        from privml_cli.spec.loading import bundled_specs

        return [name for name in bundled_specs(chapter) if name.startswith(start)]

    def run(
        specs: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="ID|SPEC.yaml", autocompletion=complete, help="Table ids or spec files."
            ),
        ] = None,
        everything: Annotated[bool, typer.Option("--all", help="Run every table.")] = False,
        quick: Annotated[
            bool, typer.Option("--quick", help="Fewer splits, less training.")
        ] = False,
        datasets: Annotated[
            list[str] | None, typer.Option("--dataset", metavar="NAME", help="Use only this set.")
        ] = None,
        changes: Annotated[
            list[str] | None,
            typer.Option("--set", metavar="KEY=VALUE", help="Change the spec: protocol.repeats=5."),
        ] = None,
        fetch: Annotated[bool, typer.Option("--fetch", help="Download absent data sets.")] = False,
        fetch_all: Annotated[
            bool, typer.Option("--fetch-all", help="Download them without asking, OASIS too.")
        ] = False,
        jobs: Jobs = None,
        timeout: Annotated[
            float | None,
            typer.Option(min=0, metavar="SECONDS", help="Fail a method if one trial takes longer."),
        ] = None,
        scheduler: Annotated[
            str | None, typer.Option(metavar="ADDRESS", help="Run the trials on a Dask cluster.")
        ] = None,
        device: AnyDevice = "cpu",
        out: Annotated[
            Path, typer.Option("--out", "-o", file_okay=False, help="The folder for the files.")
        ] = Path("tables"),
        details: Details = False,
        as_json: Json = False,
        dry_run: Annotated[
            bool,
            typer.Option("--dry-run", help="Only say what is cached, and why the rest is stale."),
        ] = False,
    ) -> None:
        """Compute tables, print them and write their files."""
        from privml_cli.cli import running
        from privml_cli.runner.hardware import Hardware
        from privml_cli.spec.loading import bundled_specs, load_spec
        from privml_cli.workflows.missing_data import fetch_what_comes
        from privml_cli.workflows.tables import RunOptions, preview_table

        own = bundled_specs(chapter)
        wanted = list(dict.fromkeys([*(specs or []), *(own if everything else [])]))
        if not wanted:
            raise InputError("Name a table or a spec file, or pass --all. See `privml list`.")
        if foreign := [name for name in wanted if name in bundled_specs() and name not in own]:
            raise InputError(f"{foreign[0]} is not in this chapter. Use `privml run {foreign[0]}`.")
        loaded = [load_spec(name, quick=quick, changes=changes or []) for name in wanted]
        options = RunOptions(datasets or [], jobs, scheduler, device, timeout)
        local_device = Hardware(device, scheduler).local_device
        if dry_run:
            for spec in loaded:
                running.print_preview(preview_table(spec, options), as_json)
            return
        agreed = running.agreed_sets(
            loaded, datasets or [], fetch=fetch, fetch_all=fetch_all, everything=everything
        )
        fetch_what_comes(agreed, local_device)
        style = {"as_json": as_json, "details": details}
        if everything:
            results = running.run_all(loaded, out, options, **style)
        else:
            results = [running.run_and_print(spec, out, options, **style) for spec in loaded]
            note_absent(results)
        if any(result.failures for result in results):
            raise typer.Exit(1)

    return run
