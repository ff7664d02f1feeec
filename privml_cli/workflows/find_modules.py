"""Finds the module that several networks share around some nodes."""

import logging
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from privml_cli.algorithms.modules.chains import CoupledChains
from privml_cli.errors import InputError
from privml_cli.inputs.formats.gene_sets import read_gene_sets
from privml_cli.inputs.networks import read_layers
from privml_cli.inputs.table import Source
from privml_cli.protocols.regularized.multiplex import Multiplex, Profile

log = logging.getLogger(__name__)


def find_modules(
    sources: Sequence[Source],
    starts: Sequence[str | Sequence[str]],
    *,
    gene_sets: str | PathLike[str] | None = None,
    max_size: int = 100,
    neighbours: int = 10,
) -> list[Profile]:
    """A module for each of `starts`, a node, a list of nodes, or their names between commas.

    `sources` are edge lists or expression tables, whose genes are linked to their `neighbours`.
    """
    sets = read_gene_sets(Path(gene_sets)) if gene_sets else {}
    multiplex = Multiplex.of(read_layers(sources), neighbours)
    log.info("%d networks on %s nodes.", len(multiplex.names), f"{len(multiplex.nodes):,}")
    groups = [_nodes(start, multiplex) for start in starts]
    if not all(0 < len(group) <= max_size for group in groups):
        raise InputError(f"--start needs from 1 to {max_size} nodes (--max-size).")
    located = [multiplex.locate(group) for group in groups]
    model = CoupledChains(max_size=max_size).fit(multiplex.networks)
    profiles = []
    for nodes in located:
        module = model.find(nodes)
        profiles.append(multiplex.profile(nodes, module, sets))
        if not module.settled:
            start = ", ".join(profiles[-1].start)
            log.warning("The contributions around %s did not settle; these are the last.", start)
    return profiles


def _nodes(start: str | Sequence[str], multiplex: Multiplex) -> Sequence[str]:
    if not isinstance(start, str):
        return start
    return (
        [start]
        if start in multiplex.index
        else list(filter(None, map(str.strip, start.split(","))))
    )
