"""A user's items with a yes or no for each of several labels, of which some are missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from privml_cli.errors import InputError
from privml_cli.inputs.formats.arff import Relation
from privml_cli.inputs.formats.mulan import label_list_beside
from privml_cli.inputs.items import ItemOptions, Items, read_items
from privml_cli.inputs.table import Source, Table, read_table
from privml_cli.inputs.yes_no import LabelMatrix, read_yes_no


@dataclass(frozen=True)
class PartlyLabelled:
    items: Items
    table: Table
    names: list[str]
    labels: LabelMatrix


def read_partly_labelled(
    source: Source, labels: Sequence[str], ignore: Sequence[str] = ()
) -> PartlyLabelled:
    """A table with a row an item. `labels` holds names, patterns or an XML file."""
    table = read_table(source)
    if isinstance(table.layout, Relation) and table.layout.instances:
        raise InputError(f"{table.path} holds bags. Use `privml regularized bags`.")
    names = label_names(table, labels)
    known = read_yes_no([table.column(name) for name in names])
    items = read_items(table, ItemOptions(ignore=ignore), [table], names)
    return PartlyLabelled(items, table, names, known)


def label_names(table: Table, wanted: Sequence[str]) -> list[str]:
    """By default those of the XML file beside an ARFF file, or the array of targets."""
    if wanted:
        return table.like(wanted)
    if isinstance(table.layout, Relation) and (xml := label_list_beside(table.path)):
        return table.like([str(xml)])
    if "y" in table.arrays:
        return table.arrays["y"]
    raise InputError(
        f"Say which columns of {table.path} are labels: --labels a,b or --labels 'y_*'."
    )
