"""What the readers of networks return: one layer of a multiplex, as links or as expression."""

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
        """Links have no direction. One that is listed again keeps its greatest weight."""
        nodes = sorted({*sources, *targets})
        n, index = len(nodes), {node: i for i, node in enumerate(nodes)}
        i, j = (np.fromiter(map(index.__getitem__, end), np.int64) for end in (sources, targets))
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
