"""Multiplex networks in the text format of the multinet library."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.formats.rows import Line, open_rows
from privml_cli.inputs.layers import Network


@dataclass(frozen=True)
class Mpx:
    networks: list[Network]
    actors: dict[str, list[str]]  #: each actor's attribute values, in the declared order


def read_mpx(path: Path) -> Mpx:
    sections = _sections(path)
    for line, cells in sections["TYPE"] + sections["EDGE ATTRIBUTES"]:
        if {"multilayer", "weight"} & {cell.lower() for cell in cells}:
            raise InputError(
                f"{path}:{line}: weights, and links between layers, are not read from .mpx files. "
                "Save an edge list with the columns source, target, weight and network."
            )
    links = defaultdict(list)
    for line, cells in sections["EDGES"]:
        if len(cells) < 3 or not all(cells[:3]):
            raise InputError(f"{path}:{line}: write a link as actor,actor,layer.")
        links[cells[2]].append(cells)
    if not links:
        raise InputError(f"{path} has no links. List them under a line #EDGES.")
    networks = [
        Network.of_links(name, [r[0] for r in rows], [r[1] for r in rows], np.ones(len(rows)))
        for name, rows in sorted(links.items())
    ]
    return Mpx(networks, {cells[0]: cells[1:] for _, cells in sections["ACTORS"]})


def _sections(path: Path) -> dict[str, list[Line]]:
    """The rows under each `#HEADING`. Without a heading they are edges; `--` starts a comment."""
    sections, heading = defaultdict(list), "EDGES"
    for line, row in open_rows(path, ",").lines:
        cells = [cell.strip() for cell in row]
        if cells[0].startswith("#"):
            heading = " ".join(cells[0][1:].upper().split())
            if heading.startswith("TYPE "):
                sections["TYPE"].append((line, heading.split()))
        elif not cells[0].startswith("--"):
            sections[heading].append((line, cells))
    return sections
