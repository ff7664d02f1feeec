"""One self-contained HTML page of all the results in a folder."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from privml_cli.errors import InputError
from privml_cli.report.build import build_table
from privml_cli.report.latex import to_latex
from privml_cli.report.output import stored_results
from privml_cli.report.summary import summarise


def render_page(folder: Path) -> str:
    results = stored_results(folder)
    if not results:
        raise InputError(f"{folder} holds no results. Run a table first, or pass --out.")
    entries = []
    for stem, result in results.items():
        table = build_table(result)
        images = {name: folder / f"{stem}.{name}.png" for name in table.figures}
        figures = [
            (table.figures[name] or name, b64encode(path.read_bytes()).decode())
            for name, path in images.items()
            if path.parent == folder and path.is_file()
        ]
        entries.append(
            {"stem": stem, "table": table, "latex": to_latex(table), "figures": figures,
             "provenance": result.provenance}
        )  # fmt: skip
    templates = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    summary = summarise(list(results.values()))
    return templates.get_template("report.html").render(entries=entries, summary=summary)
