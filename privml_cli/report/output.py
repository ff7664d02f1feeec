"""Writes a result's files, never over a fuller table."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from privml_cli.report.build import build_table
from privml_cli.report.delimited import records_to_csv
from privml_cli.report.drawing import Picture
from privml_cli.report.latex import to_latex
from privml_cli.report.model import Table
from privml_cli.report.text import to_markdown
from privml_cli.result import Result, read_result
from privml_cli.spec.loading import bundled_specs
from privml_cli.storage.files import files_under, write

log = logging.getLogger(__name__)


def save_result(result: Result, pictures: Mapping[str, Picture], folder: Path) -> Path:
    images = {name: picture.png for name, picture in pictures.items()}
    return write_result(result, build_table(result), images, folder)


def write_result(result: Result, table: Table, figures: Mapping[str, bytes], folder: Path) -> Path:
    """Write every format, and return the path of the Markdown file."""
    stem = result.id + ".builtin" * result.is_builtin + ".quick" * result.quick
    if not result.quick and _is_fuller(folder / f"{stem}.json", result):
        kept = folder / f"{stem}.json"
        log.warning(
            "%s holds a fuller or unaltered table, and is kept. Delete it to replace it.", kept
        )
        stem += ".partial"
    for name, image in figures.items():
        write(folder / f"{stem}.{name}.png", image)
    write(folder / f"{stem}.md", to_markdown(table, stem))
    write(folder / f"{stem}.tex", to_latex(table))
    write(folder / f"{stem}.csv", records_to_csv(table.records))
    write(folder / f"{stem}.json", _readable_json(result))
    return folder / f"{stem}.md"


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
