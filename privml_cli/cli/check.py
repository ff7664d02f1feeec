"""`privml check`."""

from typing import Annotated

import typer

from privml_cli.cli.options import Device, Jobs

OTHER_SEEDS = (1, 2)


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
    from privml_cli.runner import baseline
    from privml_cli.runner.run import run_spec
    from privml_cli.runner.selection import select
    from privml_cli.spec.loading import bundled_specs, load_spec

    compared = problems = 0
    for spec in [load_spec(name, quick=not full) for name in specs or bundled_specs()]:
        path = baseline.baseline_path(spec)
        entries, selection = baseline.read_baseline(path), select(spec, with_builtin=True)
        if not (entries or update):
            print(f"{spec.id}: skipped, as it has no baseline. --update stores one.")
            continue
        result = run_spec(spec, selection, jobs=jobs, device=device).result
        faults = [f"{f.method} failed on {f.dataset}: {f.message}" for f in result.failures]
        skipped: list[str] = []
        if update and not faults:
            runs = [
                run_spec(spec, selection, jobs=jobs, device=device, reseed=s) for s in OTHER_SEEDS
            ]
            count = baseline.update_baseline(path, result, [run.result for run in runs])
            print(f"{spec.id}: stored {count} numbers in {path.name}")
        else:
            found = baseline.compare(entries, result)
            count, skipped, faults = found.compared, found.skipped, faults + found.drifts
            print(
                f"{spec.id}: {'FAILED' if faults else 'ok'}, {count} numbers compared", flush=True
            )
        skipped += [f"{name} is not here" for name in selection.absent]
        print(*(f"  {fault}\n" for fault in faults), sep="", end="")
        print(f"  skipped: {'; '.join(skipped)}\n" if skipped else "", end="")
        compared, problems = compared + count, problems + len(faults)
    if not compared:
        print("Nothing was compared, so nothing is known to be right.")
    if problems or not compared:
        raise typer.Exit(1)
