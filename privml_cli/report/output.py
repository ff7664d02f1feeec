"""Writes a result's files, never over a fuller table."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from privml_cli.report.build import build_table
from privml_cli.report.delimited import records_to_csv
from privml_cli.report.drawing import Picture
from privml_cli.report.evidence import build_evidence
from privml_cli.report.latex import evidence_to_latex, to_latex
from privml_cli.report.markdown import to_markdown
from privml_cli.report.verdicts import finding_lines
from privml_cli.result import Cell, Reported, Result, read_result
from privml_cli.spec.loading import bundled_specs
from privml_cli.storage.files import files_under, write

log = logging.getLogger(__name__)


def save_result(result: Result, pictures: Mapping[str, Picture], folder: Path) -> Path:
    """Write every format, and return the path of the Markdown file."""
    stem = result.id + ".builtin" * result.is_builtin + ".quick" * result.quick
    if not result.quick and _is_fuller(folder / f"{stem}.json", result):
        kept = folder / f"{stem}.json"
        log.warning(
            "%s holds a fuller or unaltered table, and is kept. Delete it to replace it.", kept
        )
        stem += ".partial"
    for name, picture in pictures.items():
        write(folder / f"{stem}.{name}.png", picture.png)
        write(folder / f"{stem}.{name}.pdf", picture.pdf)
    for ending, text in text_files(result, stem).items():
        write(folder / f"{stem}.{ending}", text)
    return folder / f"{stem}.md"


def text_files(result: Result, stem: str) -> dict[str, str]:
    """The content of each of a result's files but its figures, by the ending of its name."""
    table, evidence = build_table(result), build_evidence(result)
    return {
        "md": to_markdown(table, finding_lines(result), evidence, stem),
        "tex": to_latex(table),
        "evidence.tex": evidence_to_latex(table, evidence),
        "csv": records_to_csv([_record(item, result) for item in result.cells + result.reported]),
        "json": _readable_json(result),
    }


def stored_results(folder: Path) -> dict[str, Result]:
    """The results in `folder` by their files' stem, in the order of `privml list`."""
    found = {}
    for path in files_under(folder):
        if path.parent == folder and path.suffix == ".json" and path.with_suffix(".tex").exists():
            found[path.stem] = read_result(path)
    order = {name: position for position, name in enumerate(bundled_specs())}
    return dict(sorted(found.items(), key=lambda p: (order.get(p[1].id, len(order)), p[0])))


def _is_fuller(path: Path, result: Result) -> bool:
    if not path.exists():
        return False
    stored = read_result(path)

    def columns(of: Result) -> set[tuple[str, str]]:
        return {(cell.dataset, cell.setting.get("features", "")) for cell in of.cells}

    return (
        not columns(stored) <= columns(result)
        or bool(result.failures and not stored.failures)
        or bool(result.provenance.changes and not stored.provenance.changes)
    )


def _readable_json(result: Result) -> str:
    """A line for each cell, so that a change reads well in a diff."""

    def text(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"  {json.dumps(item)}" for item in value) + "\n ]"
        return json.dumps(value)

    fields = result.model_dump(mode="json").items()
    return "{\n" + ",\n".join(f' "{key}": {text(value)}' for key, value in fields) + "\n}\n"


def _record(item: Cell | Reported, result: Result) -> dict[str, Any]:
    kind = result.kind_of(item.dataset) if item.dataset in result.datasets else "paper"
    record = {"dataset": item.dataset, "kind": kind} | item.coordinates
    if isinstance(item, Reported):
        return record | {"label": item.label, "role": "reported", "published": item.value}
    return record | {
        "label": result.methods[item.method].label,
        "role": item.role,
        "mean": item.values[0] if item.mean is None else item.mean,
        "sd": item.spread,
        "splits": len(item.values),
        "published": item.published,
        "verdict": item.verdict,
        "pi_verdict": item.pi_verdict,
    }
