"""Which of a table's columns are features: the one rule on leaks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from privml_cli.errors import InputError, abridge
from privml_cli.inputs.id_columns import is_index
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Table

#: Two columns that agree in this many rows are one.
TELLING_ROWS = 10


def feature_schema(
    table: Table,
    taken: Sequence[str] = (),
    withheld: Sequence[str] = (),
    codes: bool = False,
    time: str | None = None,
) -> Schema:
    """The schema of all columns that have no other part.

    `taken` are the table's own columns that have one. `withheld` names the targets and the
    privileged information, wherever they stand: a column of such a name is no feature, and nor is
    a copy of one under another name.
    """
    if table.matrix is not None and table.matrix.ndim != 2:
        raise InputError(f"{table.path}: the features must be a matrix, with a row an item.")
    secret = [table.column(name) for name in withheld if name in table]
    others = {table.column(name) for name in taken}
    names = table.arrays["x"] if table.matrix is not None else table.names
    columns = [column for column in map(table.column, names) if column not in others]
    if table.matrix is not None and len(columns) == len(names) and set(secret).isdisjoint(columns):
        return Schema.of_matrix(table.matrix)
    unfit = {c.name: "counts the rows" for c in columns if c.name in table.unnamed and is_index(c)}
    for column in columns:
        for other in secret:
            if column is other:
                unfit[column.name] = "holds labels, and is no feature"
            elif len(table) >= TELLING_ROWS and not column.declared and column.is_copy_of(other):
                unfit.setdefault(column.name, f"is a copy of {other.name}")
    schema = Schema.learn(table, [c.name for c in columns if c.name not in unfit], codes, time)
    schema = replace(schema, left_out=unfit | schema.left_out)
    if not schema.columns:
        raise InputError(f"{table.path} has no features. {_left_out(schema.left_out)}Add some.")
    return schema


def description(table: Table, schema: Schema, *more: str) -> str:
    """A line or two on how the table was read."""
    parts = "; ".join([f"features: {schema.summary()}", *filter(None, more)])
    read = f"Read {len(table):,} rows of {table.path.name}; {parts}."
    return f"{read} {_left_out(schema.left_out)}".strip()


def _left_out(reasons: Mapping[str, str]) -> str:
    listed = abridge((f"{name} ({why})" for name, why in reasons.items()), 8)
    return f"Left out: {listed}. " if reasons else ""
