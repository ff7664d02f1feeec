"""Named networks on one list of nodes, and what there is to say of a module in them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from privml_cli.errors import InputError, abridge, suggest
from privml_cli.inputs.layers import Layer, Network, numbered, spelled
from privml_cli.metrics.modules import Enrichment, enrichment


@dataclass(frozen=True)
class NetworkPart:
    name: str
    contribution: float
    density: float  #: the share of the module's pairs that the network links


@dataclass(frozen=True)
class Profile:
    start: list[str]
    members: list[str]
    networks: list[NetworkPart]
    enrichment: list[Enrichment]


@dataclass(frozen=True)
class Multiplex:
    nodes: list[str]
    names: list[str]
    networks: list[sparse.csr_array]

    @classmethod
    def of(cls, layers: Sequence[Layer], neighbours: int = 10) -> "Multiplex":
        """The nodes are those of all layers. A study becomes its co-expression network."""
        nodes, places = numbered(*(layer.nodes for layer in layers))
        networks = []
        for layer, positions in zip(layers, places, strict=True):
            links, at = _weights(layer, neighbours).tocoo(), positions.astype(np.int32)
            entries, shape = (links.data, (at[links.row], at[links.col])), (len(nodes),) * 2
            networks.append(sparse.csr_array(entries, shape=shape))
        return cls(nodes, [layer.name for layer in layers], networks)

    @cached_property
    def index(self) -> dict[str, int]:
        return {node: i for i, node in enumerate(self.nodes)}

    def locate(self, names: Iterable[str]) -> np.ndarray:
        """The positions of nodes to start from."""
        positions = []
        for name in dict.fromkeys(map(spelled, names)):
            if name not in self.index:
                alike = [node for node in self.nodes if node.casefold() == name.casefold()]
                hint = f"Did you mean '{alike[0]}'?" if alike else suggest(name, self.nodes)
                raise InputError(f"No network has the node '{name}'. {hint}")
            positions.append(i := self.index[name])
            if not any(A[[i]].count_nonzero() > (A[i, i] > 0) for A in self.networks):
                raise InputError(f"Node '{name}' has no link in any network. Start from another.")
        return np.array(positions)

    def profile(self, start: np.ndarray, module: Any, sets: Mapping[str, list[str]]) -> Profile:
        """The start nodes were chosen and not found, so the enrichment test leaves them out."""
        inside = np.asarray(module.members)
        first, members = ([self.nodes[i] for i in nodes] for nodes in (start, inside))
        pairs = max(len(inside) * (len(inside) - 1) // 2, 1)
        parts = [
            NetworkPart(name, float(y), sparse.triu(A[inside][:, inside], 1).nnz / pairs)
            for name, y, A in zip(self.names, module.contributions, self.networks, strict=True)
        ]
        if not sets:
            return Profile(first, members, parts, [])
        universe = set(self.nodes) - set(first)
        if all(map(universe.isdisjoint, sets.values())):
            raise InputError(
                f"The gene sets ({abridge(next(iter(sets.values())), 3)}) name no node of the "
                f"networks ({abridge(self.nodes, 3)}). Use the same kind of identifier in both."
            )
        return Profile(first, members, parts, enrichment(set(members), sets, universe))


def _weights(layer: Layer, neighbours: int) -> sparse.csr_array:
    if isinstance(layer, Network):
        return layer.weights
    from privml_cli.algorithms.modules.coexpression import coexpression_network

    try:
        return coexpression_network(layer.levels, neighbours)
    except ValueError as error:
        raise InputError(f"{layer.name}: {error}") from None
