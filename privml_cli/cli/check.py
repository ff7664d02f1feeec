"""`privml check`."""

from typing import Annotated

import typer

from privml_cli.cli.options import Device, Jobs


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: privml check table5.3")(check)


def check(
    specs: Annotated[
        list[str] | None, typer.Argument(metavar="ID|SPEC.yaml", help="Default: every table.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Check full runs, not quick ones.")] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Store the results as baselines.")
    ] = False,
    jobs: Jobs = None,
    device: Device = "cpu",
) -> None:
    """Compare quick runs with the stored baselines. Exits with 1 if a number has drifted."""
    from privml_cli.spec.loading import bundled_specs, load_spec
    from privml_cli.workflows.checking import check_table, store_baseline

    compared = problems = 0
    for spec in [load_spec(name, quick=not full) for name in specs or bundled_specs()]:
        found = (store_baseline if update else check_table)(spec, jobs, device)
        if found is None:
            print(f"{spec.id}: skipped, as it has no baseline. --update stores one.")
            continue
        if found.stored_in:
            lines = [f"{spec.id}: stored {found.numbers} numbers in {found.stored_in.name}"]
        else:
            verdict = "FAILED" if found.faults else "ok"
            lines = [f"{spec.id}: {verdict}, {found.numbers} numbers compared", *found.faults]
        if found.skipped:
            lines.append(f"skipped: {'; '.join(found.skipped)}")
        print("\n  ".join(lines), flush=True)
        compared, problems = compared + found.numbers, problems + len(found.faults)
    if not compared:
        print("Nothing was compared, so nothing is known to be right.")
    if problems or not compared:
        raise typer.Exit(1)
