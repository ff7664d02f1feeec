"""Gene sets in the GMT format: on each line a name, a description and the genes, between tabs."""

from pathlib import Path

from privml_cli.errors import InputError
from privml_cli.inputs.formats.rows import open_rows


def read_gene_sets(path: Path) -> dict[str, list[str]]:
    sets: dict[str, list[str]] = {}
    for line, row in open_rows(path, "\t").lines:
        name, *rest = (cell.strip() for cell in row)
        if name.startswith("#"):
            continue
        if not (name and rest) or any("\n" in cell for cell in row):
            raise InputError(
                f"{path}:{line}: write a set's name, a description and its genes, with tabs "
                "between them and no unclosed quote."
            )
        genes = sorted(set(filter(None, rest[1:])))
        if sets.setdefault(name, genes) != genes:
            raise InputError(f"{path}:{line}: there is another set named '{name}'. Rename one.")
    if not sets:
        raise InputError(f"{path} holds no gene set. Give a GMT file.")
    return sets
