"""Networks and expression studies from a user's files, whichever kind each one is."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.inputs.categories import categories_of
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.grid import Grid
from privml_cli.inputs.formats.mpx import read_mpx
from privml_cli.inputs.formats.r_studies import read_r_studies
from privml_cli.inputs.formats.rows import read_grid
from privml_cli.inputs.header import SAMPLE_ROWS
from privml_cli.inputs.layers import MIN_SAMPLES, Layer, Network, Study, numbered, spelled
from privml_cli.inputs.numerals import looks_numeric
from privml_cli.inputs.table import Source, Table, is_path, is_typed, of_columns, read_table

log = logging.getLogger(__name__)
MAX_NETWORKS = 1000
#: The headings that an edge list's columns may have.
HEADINGS = {
    "source": r"source|from|(node|gene|protein)[ _]?[1a]",
    "target": r"target|to|(node|gene|protein)[ _]?[2b]",
    "weight": r"weight|(combined_)?score",
    "network": r"network|layer",
}
EDGE_HEADER = "An edge list starts with the line source,target (and weight, network if it has them)"


def read_layers(sources: Sequence[Source]) -> list[Layer]:
    """The layers of all files. A name that several files share gets the file's path added."""
    paths = dict.fromkeys(Path(source) for source in sources if is_path(source))
    found: list[tuple[object, Layer]] = [(path, layer) for path in paths for layer in _read(path)]
    frames = (read_table(source) for source in sources if not is_path(source))
    found += [(n, layer) for n, table in enumerate(frames, 1) for layer in _layers(table)]
    _note_near_names({node for _, layer in found for node in layer.nodes})
    uses = Counter(layer.name for _, layer in found)
    return [
        replace(layer, name=f"{layer.name} ({path})") if uses[layer.name] > 1 else layer
        for path, layer in found
    ]


def _note_near_names(nodes: set[str]) -> None:
    """Genes of two species differ only in letter case, so such names stay two nodes."""
    spellings = Counter(map(fold, nodes := set(map(spelled, nodes))))
    if len(spellings) < len(nodes):
        alike = sorted((node for node in nodes if spellings[fold(node)] > 1), key=fold)
        log.warning("These nodes differ only in spelling, and are kept apart: %s.", abridge(alike))


def _read(path: Path) -> Sequence[Layer]:
    if path.suffix.lower() == ".mpx":
        return read_mpx(path).networks
    if path.suffix.lower() in {".rda", ".rdata"}:
        return read_r_studies(path)
    separator = None
    if not is_typed(path):
        grid = read_grid(path)
        if grid.cells.num_columns == 1 and grid.separator:  # as STRING and networkx write them
            grid = read_grid(path, separator := " ")
        if (links := _without_header(path, grid)) is not None:
            return _networks(links, dict(links.columns))
    return _layers(read_table(path, separator, repeats=True))


def _layers(table: Table) -> Sequence[Layer]:
    parts = {part: table.column(name) for part, name in _headed(table.names).items()}
    return _networks(table, parts) if {"source", "target"} <= parts.keys() else [_study(table)]


def _headed(names: Sequence[str]) -> dict[str, str]:
    """The heading of each part of an edge list that `names` have."""
    return {
        part: name
        for part, heading in HEADINGS.items()
        for name in reversed(names)
        if re.fullmatch(heading, fold(name).lstrip("#"))
    }


def _without_header(path: Path, grid: Grid) -> Table | None:
    """Two nodes a line, and perhaps a weight or a network, from a first line that is surely a link.

    It is if it has a number, or a node that comes again. Lines after # or % are comments.
    """
    start = [cells for _, cells in islice(grid.filled(), SAMPLE_ROWS)]
    if not start or any({"source", "target"} <= _headed(cells).keys() for cells in start):
        return None
    first = Column("", grid.cells.column(0), grid.lines, path)
    is_link = first.each(lambda text: text[:1] not in "#%`")
    if grid.cells.num_columns > 1:  # a title has one cell
        is_link &= np.logical_or.accumulate(is_link & grid.cells.column(1).is_valid().to_numpy())
    grid = grid.take(np.flatnonzero(is_link))
    columns = [
        Column("", cells, grid.lines, path, grid.separator, is_guarded=True)
        for cells in grid.cells.columns
    ]
    while columns and columns[-1].missing.all():
        columns.pop()
    if len(columns) not in (2, 3):
        return None
    ends = np.append(columns[0].text, columns[1].text)
    comes_again = any(np.count_nonzero(ends == column.text[0]) > 1 for column in columns[:2])
    if not (comes_again or any(looks_numeric(column.text[0]) for column in columns)):
        return None
    parts = ["source", "target", "weight" if columns[-1].is_numeric else "network"]
    log.info("%s has no header, and is read as %s.", path, ", ".join(parts[: len(columns)]))
    return of_columns(
        path, [replace(c, name=part) for c, part in zip(columns, parts, strict=False)]
    )


def _networks(table: Table, parts: dict[str, Column]) -> list[Network]:
    used = [column.name for column in parts.values()]
    if unused := [name for name in table.names if name not in used]:
        if "weight" not in parts and len(unused) == 1 and _has_numbers(table.column(unused[0])):
            raise InputError(
                f"{table.column(unused[0]).place()} may hold the links' weights. "
                "Name it weight, or remove it."
            )
        log.info("%s: not used: %s.", table.path, abridge(unused))
    sources, targets = (parts[end].complete().distinct for end in ("source", "target"))
    nodes, (first, second) = numbered(sources.texts, targets.texts)
    ends = np.array([first[sources.of_row], second[targets.of_row]])
    weights = parts["weight"].numbers if "weight" in parts else np.ones(len(table))
    if len(bad := np.flatnonzero(~(weights >= 0))):
        raise InputError(f"{parts['weight'].place(bad[0])}: give a weight of 0 or more.")
    names, codes = [table.path.stem], np.zeros(len(table))
    if column := parts.get("network"):
        found = categories_of(column)
        if len(unnamed := np.flatnonzero(found.codes < 0)):
            raise InputError(f"{column.place(unnamed[0])}: name the link's network.")
        if len(names := found.names) > MAX_NETWORKS:
            raise InputError(f"{column.place()} names over {MAX_NETWORKS:,} networks, the limit.")
        codes = found.codes
    return [
        Network.of_ends(name, nodes, ends[:, rows], weights[rows])
        for code, name in enumerate(names)
        for rows in [np.flatnonzero(codes == code)]
    ]


def _study(table: Table) -> Study:
    genes = next(filter(_has_names, table.columns.values()), None)
    others = [column for column in table.columns.values() if column is not genes]
    samples = [column for column in others if _has_numbers(column)]
    if (
        genes is None
        or len(samples) < MIN_SAMPLES
        or _are_levels([column.name for column in samples])
    ):
        raise InputError(
            f"{table.path}: the header ({abridge(table.names)}) fits neither kind of table. "
            f"{EDGE_HEADER}. An expression table has a header, a column of genes and "
            f"{MIN_SAMPLES} or more columns of numbers."
        )
    row_of: dict[str, int] = {}
    for row, gene in enumerate(genes.complete().text.tolist()):
        if row_of.setdefault(gene, row) != row:
            raise InputError(
                f"{genes.place(row)}: '{gene}' is also on line {genes.lines[row_of[gene]]}. "
                f"Give each gene one row. {EDGE_HEADER}."
            )
    if unused := [column.name for column in others if column not in samples]:
        log.info("%s: not used: %s.", table.path, abridge(unused))
    return Study(table.path.stem, list(row_of), np.column_stack([c.numbers for c in samples]))


def _has_names(column: Column) -> bool:
    """Text, or whole numbers such as Entrez ids."""
    return not column.is_numeric or bool(np.strings.isdigit(column.text).all())


def _has_numbers(column: Column) -> bool:
    return column.is_numeric and not column.missing.all()


def _are_levels(headings: list[str]) -> bool:
    """Whether the headings are a gene's row. Time points and sample ids are whole, or in order."""
    try:
        values = [float(heading.split()[0].replace(",", ".")) for heading in headings]
    except ValueError:
        return False
    return values != sorted(values) and not all(value.is_integer() for value in values)
