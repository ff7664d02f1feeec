"""What `privml run` says: its one question at the start, and each table as it ends."""

import json
import logging
import sys
from dataclasses import asdict
from pathlib import Path

import typer

from privml_cli.cli.results import note_absent, print_result, print_summary
from privml_cli.datasets.registry import Entry
from privml_cli.errors import InputError
from privml_cli.result import Result
from privml_cli.spec.model import Spec
from privml_cli.workflows.missing_data import missing_sets
from privml_cli.workflows.tables import Preview, RunOptions, run_table

log = logging.getLogger(__name__)


def agreed_sets(
    specs: list[Spec], datasets: list[str], *, fetch: bool, fetch_all: bool, everything: bool
) -> list[Entry]:
    """The sets to download. One with a caution needs `--fetch-all`, its name, or a yes."""
    can_ask = sys.stdin.isatty() and sys.stderr.isatty()
    if not (fetch or fetch_all or can_ask):
        return []
    missing = missing_sets(specs, datasets)
    offered = [each.entry for each in missing if fetch or fetch_all or each.is_vital]
    plain = [entry for entry in offered if not entry.caution or entry.name in datasets]
    if fetch_all or not offered:
        return offered
    if can_ask and (everything or not fetch or plain != offered):
        return _ask(offered)
    for entry in offered:
        if entry not in plain:
            log.warning(
                "%s is left out, unless you pass --fetch-all. %s", entry.name, entry.caution
            )
    return plain


def _ask(offered: list[Entry]) -> list[Entry]:
    plain = [entry for entry in offered if not entry.caution]
    lines = ["These data sets are not here:"]
    for entry in offered:
        lines.append(f"  {entry.name}: {entry.size}; terms: {entry.terms or 'none stated'}")
        if entry.caution:
            lines.append(f"    Warning: {entry.caution}")
    if any(entry.media for entry in offered):
        lines.append("Photos also need their backbones' weights, up to 240 MB from huggingface.co.")
    answers = {"y": offered, "n": []}
    ways = "y: yes, n: no"
    if plain and plain != offered:
        answers["s"] = plain
        ways += f", s: skip {' and '.join(entry.name for entry in offered if entry.caution)}"
    typer.echo("\n".join(lines), err=True)
    question = f"Download {sum(entry.download_bytes for entry in offered) / 1e6:,.1f} MB? ({ways})"
    while (answer := typer.prompt(question, err=True).strip().lower()[:1]) not in answers:
        pass
    return answers[answer]


def run_and_print(
    spec: Spec, out: Path, options: RunOptions, *, as_json: bool, details: bool
) -> Result:
    table = run_table(spec, out, options)
    if as_json:
        print(table.result.model_dump_json(), flush=True)
    else:
        print_result(table.result, details=details)
    log.info("Wrote %s and its .tex, .csv and .json", table.path)
    for failure in table.result.failures:
        log.error("%s failed on %s: %s", failure.method, failure.dataset, failure.message)
    return table.result


def run_all(
    specs: list[Spec], out: Path, options: RunOptions, *, as_json: bool, details: bool
) -> list[Result]:
    """Go on past a table that cannot run; then sum up, and refresh the folder's index."""
    from privml_cli.report.index import write_index

    results, refused = [], []
    for spec in specs:
        try:
            results.append(run_and_print(spec, out, options, as_json=as_json, details=details))
        except InputError as error:
            log.error("%s cannot run: %s", spec.id, error)
            refused.append(spec.id)
    print_summary(results, err=as_json)
    note_absent(results)
    if not any(result.quick for result in results):
        write_index(out)
    if refused:
        raise InputError(f"These tables could not run, as said above: {', '.join(refused)}.")
    return results


def print_preview(preview: Preview, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(preview)))
        return
    print(f"{preview.id}: {preview.cached} trials cached, {preview.to_run} to run")
    for row in preview.stale:
        print(f"  {row.dataset}, {row.method}: {row.trials} to run ({row.reason})")
    for name in preview.unextracted:
        print(f"  {name}: its features are still to be extracted, so its trials are not counted")
