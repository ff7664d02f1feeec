"""`privml vsvr`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from privml_cli.cli import options
from privml_cli.cli import privileged_table as table
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError, suggest

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset

log = logging.getLogger(__name__)
CHAPTER = "vsvr"
FEWEST_ROWS = 10


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "vsvr.forms")
    example = "privml vsvr train patients.csv --target outcome --privileged biopsy -o m.privml"
    group.command(epilog=f"Example: {example}")(train)
    group.command(epilog="Example: privml vsvr predict m.privml new-patients.csv")(predict)


def train(
    file: table.TableFile,
    target: table.Target,
    privileged: table.Privileged,
    out: options.OutModel = Path("vsvr.privml"),
    method: Annotated[
        Literal["best", "support-vectors", "ridge", "distillation", "weighting"],
        typer.Option(
            help="support-vectors is V-SVR+, or SVM+ for classes, and ridge is KRR+. "
            "best chooses by cross-validation."
        ),
    ] = "best",
    ordinal: Annotated[
        str | None,
        typer.Option(
            metavar="COL,COL",
            help="For V-SVR+, the privileged columns that hold grades. Default: those with up to "
            "ten whole numbers.",
        ),
    ] = None,
    group: table.Group = None,
    ignore: options.Ignore = None,
    task: table.TaskName = "auto",
    seed: options.Seed = 0,
) -> None:
    """Tune and fit a model that learns from privileged columns and predicts without them."""
    options.refuse_to_overwrite(out, file)
    parts = table.column_parts(file, target, privileged, group, ignore, task)
    data, encoding = table.read_privileged(parts, FEWEST_ROWS)
    for note in data.notes:
        log.info("%s", note)

    from privml_cli.algorithms.transfer.search import METHODS, PrivilegedSearch

    search = PrivilegedSearch(
        table.task_of(data),
        methods=METHODS if method == "best" else [method],
        priv_types=_types(data, options.names(ordinal)) if ordinal else "auto",
        random_state=seed % 2**32,
    )
    try:
        search.fit(data.X, data.y, X_priv=data.X_priv, groups=data.groups)
    except ValueError as cause:
        raise InputError(f"{file}: {cause}") from None
    about = {"columns": encoding.columns, "target": data.target_names[0], "classes": data.classes}
    error = search.errors_[search.method_]
    log.info(
        "Trained %s on %d labelled rows; %s in tuning.",
        table.method_names(data)[search.method_],
        data.labelled.sum(),
        f"accuracy {1 - error:.1%}" if data.classes else f"RMSE {error**0.5:.4g}",
    )
    options.save_trained(CHAPTER, search, about, out)


def predict(
    model: options.ModelFile,
    file: table.TableFile,
    out: options.OutFile = None,
    id_column: Annotated[
        str | None, typer.Option("--id", metavar="COL", help="A column to copy beside the answers.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Predict the target of each row. The table needs no privileged columns."""
    from privml_cli.inputs.schema import Encoding
    from privml_cli.inputs.table import read_table
    from privml_cli.storage.models import load_model

    options.check_out(out, model, file)
    stored, cells = load_model(model, CHAPTER), read_table(file)
    columns: dict[str, list[Any]] = {}
    if id_column:
        columns[cells.column(id_column).name] = cells.column(id_column).text.tolist()
    answers = stored.estimator.predict(Encoding(stored.about["columns"]).apply(cells)).tolist()
    classes, name = stored.about["classes"], stored.about["target"]
    columns[f"predicted {name}" if name in columns else name] = (
        [classes[code] for code in answers] if classes else answers
    )
    rows = zip(*columns.values(), strict=True)
    options.emit_records([dict(zip(columns, row, strict=True)) for row in rows], as_json, out)


def _types(data: "Dataset", ordinal: list[str]) -> list[str]:
    """The named columns are ordinal; of the others, those with two values are binary."""
    from privml_cli.algorithms.svplus.regression import column_types
    from privml_cli.inputs.column import fold

    known = list(map(fold, data.priv_names))
    types = [t if t == "binary" else "continuous" for t in column_types("auto", data.X_priv)]
    for name in ordinal:
        if fold(name) not in known:
            raise InputError(
                f"--ordinal {name}: there is no such privileged column of numbers. "
                f"{suggest(name, data.priv_names)}"
            )
        types[known.index(fold(name))] = "ordinal"
    return types
