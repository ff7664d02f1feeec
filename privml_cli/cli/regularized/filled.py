"""What `complete` and `bags` share: their options, and printing the filled table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli import options

if TYPE_CHECKING:
    from privml_cli.inputs.rewriting import Rewritten

Labels = Annotated[
    list[str] | None,
    options.columns_option(
        "The label columns: names, patterns such as 'y_*', or a Mulan XML file. "
        "Default for ARFF: the XML file beside it."
    ),
]
Scores = Annotated[bool, typer.Option("--scores", help="Add the score of each label filled in.")]


def emit_table(table: "Rewritten", as_json: bool, out: Path | None) -> None:
    if as_json:
        options.emit_json(table.records(), out)
    else:
        options.emit(table.text(out.suffix if out else ""), out)
