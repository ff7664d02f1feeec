"""A network of genes from their expression levels."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.shared.neighbours import nearest_neighbours, without_self


def coexpression_network(levels: np.ndarray, k: int = 10) -> sparse.csr_array:
    """The k-nearest-neighbour graph of the rows, at the distance sqrt(1 - |Pearson's r|).

    A missing level (NaN) counts as the row's mean. A row that never varies gets no link.

    Parameters
    ----------
    levels : ndarray of shape (n_genes, n_samples)
        The expression levels.
    k : int, default=10
        How many others each gene is linked to.

    Returns
    -------
    sparse matrix of shape (n_genes, n_genes)
        The symmetric weights.

    Examples
    --------
    >>> from privml_cli.algorithms import coexpression_network
    >>> levels = [[1, 2, 3, 5], [5, 4, 3, 0], [1, 4, 1, 3], [2, 5, 1, 4]]
    >>> coexpression_network(levels, k=1).nonzero()[1].tolist()
    [1, 0, 3, 2]
    """
    levels = np.asarray(levels, float)
    varying = np.flatnonzero(np.fmax.reduce(levels, axis=1) > np.fmin.reduce(levels, axis=1))
    n = len(varying)
    if n < 2:
        raise ValueError("Fewer than two genes vary from sample to sample.")
    Z = np.nan_to_num(levels[varying] - np.nanmean(levels[varying], axis=1, keepdims=True))
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    # Between unit rows |a - b|^2 = 2 - 2r, so the nearer of b and -b is at 2 - 2|r|.
    found = nearest_neighbours(np.vstack([Z, -Z]), min(k + 1, n), queries=Z)
    nearest = without_self(found, np.arange(2 * n) % n, np.arange(n))
    links = neighbour_graph(nearest, sharpness=1).tocoo()
    at = (varying[links.row], varying[links.col])
    return sparse.csr_array((links.data, at), shape=(len(levels), len(levels)))
