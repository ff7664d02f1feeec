"""What the readers of networks return: one layer of a multiplex, as links or as expression."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

MIN_SAMPLES = 3


@dataclass(frozen=True)
class Network:
    """Symmetric link weights between named nodes."""

    name: str
    nodes: list[str]
    weights: sparse.csr_array

    @classmethod
    def of_links(
        cls, name: str, sources: Sequence[str], targets: Sequence[str], weights: np.ndarray
    ) -> "Network":
        nodes, ends = numbered(sources, targets)
        return cls.of_ends(name, nodes, np.array(ends), weights)

    @classmethod
    def of_ends(
        cls, name: str, nodes: list[str], ends: np.ndarray, weights: np.ndarray
    ) -> "Network":
        """Links have no direction. One that is listed again keeps its greatest weight."""
        n, (i, j) = len(nodes), ends
        pairs, pair = np.unique(i * n + j, return_inverse=True)
        np.maximum.at(greatest := np.zeros(len(pairs)), pair, weights)
        A = sparse.csr_array((greatest, np.divmod(pairs, n)), shape=(n, n))
        return cls(name, nodes, A.maximum(A.T))


@dataclass(frozen=True)
class Study:
    """Expression levels, with a row for each gene and a column for each sample."""

    name: str
    nodes: list[str]
    levels: np.ndarray


Layer = Network | Study


def spelled(name: str) -> str:
    """Programs store an accent in two ways, and both must name the same node."""
    return unicodedata.normalize("NFC", name)


def numbered(*lists: Sequence[str]) -> tuple[list[str], list[np.ndarray]]:
    """The names of all lists in order, and each list as positions among them."""
    lists = tuple([spelled(name) for name in names] for names in lists)
    nodes = sorted(set().union(*lists))
    index = {node: i for i, node in enumerate(nodes)}
    return nodes, [np.fromiter(map(index.__getitem__, names), np.int64) for names in lists]
