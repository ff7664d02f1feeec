"""Ranked lists, and six measures of how alike two of them are.

For top-k lists A and B, let X_d = |A[:d] ∩ B[:d]|, with d from 1 to k:

    intersection  Σ X_d / (k (k + 1) / 2)
    jaccard       X_k / (2k − X_k)
    jaccard_k     Σ X_d / (2d − X_d) / k
    rbo           (1 − p) Σ p^(d − 1) X_d / d, with p = 0.9
    spearman      1 − Σ |rank in A − rank in B| / (k (k + 1)), which equals `intersection`
    kendall       1 − the share of the pairs in A ∪ B that the lists order differently

An item that a list lacks ranks just after its end. For `kendall`, a pair that one list lacks
altogether counts half.
"""

from collections.abc import Iterator
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours
from privml_cli.compiling import njit

Measure = Literal["intersection", "jaccard", "jaccard_k", "kendall", "rbo", "spearman"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
PERSISTENCE = 0.9
#: The most scores that one block of rows may hold.
BLOCK_SCORES = 2**23
_SUM, _JACCARD, _JACCARD_K, _KENDALL = range(4)


def ranked_lists(X: np.ndarray, k: int, *, precomputed: bool = False) -> np.ndarray:
    """For each row of X: itself, then its k − 1 nearest.

    Parameters
    ----------
    X : ndarray of shape (n_items, n_features)
        The items.
    k : int
        The length of a list.
    precomputed : bool, default=False
        Whether X holds the distances between the items.

    Returns
    -------
    ndarray of shape (n_items, k)
        Row numbers.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import ranked_lists
    >>> X = np.array([[0.0], [1.0], [3.0]])
    >>> ranked_lists(X, 2).tolist()
    [[0, 1], [1, 0], [2, 1]]
    """
    return lists_of(nearest_neighbours(X, k - 1, precomputed=precomputed))


def lists_of(neighbours: Neighbours) -> np.ndarray:
    """The ranked lists of items whose neighbours are known."""
    return np.column_stack([np.arange(len(neighbours.indices)), neighbours.indices])


def rank_correlation(
    lists: ArrayLike, rows: ArrayLike, measure: Measure = "rbo", k: int | None = None
) -> sparse.csr_array:
    """The scores of the ranked lists of the items `rows` against all lists, down to depth k.

    Only pairs whose lists share an item are visited and stored. The others score 0, except under
    `kendall`: see `disjoint_score`.

    Parameters
    ----------
    lists : array-like of shape (n_items, length)
        Each item's ranked list.
    rows : array-like
        The items whose lists are compared with all.
    measure : str, default="rbo"
        "intersection", "jaccard", "jaccard_k", "kendall", "rbo" or "spearman".
    k : int, default=None
        The depth; by default the lists' length.

    Returns
    -------
    sparse matrix of shape (len(rows), n_items)
        The scores, from 0 to 1.

    Examples
    --------
    >>> from privml_cli.algorithms import rank_correlation
    >>> rank_correlation([[0, 1], [1, 0], [2, 1]], [0], "jaccard").toarray().round(2).tolist()
    [[1.0, 1.0, 0.33]]
    """
    return sparse.vstack([block for _, block in correlation_blocks(lists, rows, measure, k)], "csr")


def correlation_blocks(
    lists: ArrayLike, rows: ArrayLike, measure: Measure, k: int | None
) -> Iterator[tuple[np.ndarray, sparse.csr_array]]:
    """`rank_correlation` for a few rows at a time, each with its scores. Memory stays bounded."""
    if measure not in MEASURES:
        raise ValueError(f"There is no measure {measure!r}. Choose from {', '.join(MEASURES)}.")
    top = _checked(np.asarray(lists), k)
    n, k = top.shape
    items = np.arange(n)[np.asarray(rows) if np.size(rows) else slice(0)].reshape(-1)
    # The inverted index: for each item, the lists that hold it and its rank there.
    ranks = np.tile(np.arange(k, dtype=np.int32), n)
    index = sparse.csr_array((ranks, top.ravel(), k * np.arange(n + 1)), shape=(n, n)).tocsc()
    weights, divisor = _weights(measure, k)
    form = {"jaccard": _JACCARD, "jaccard_k": _JACCARD_K, "kendall": _KENDALL}.get(measure, _SUM)
    bounds = np.minimum(np.diff(index.indptr)[top[items]].sum(axis=1), n)
    cuts = np.flatnonzero(np.diff(np.cumsum(bounds) // BLOCK_SCORES)) + 1
    for block, most in zip(np.split(items, cuts), np.split(bounds, cuts), strict=True):
        scores, columns, starts = _correlate(
            top, block, index.indptr, index.indices, index.data, weights, form, most.sum()
        )
        yield block, sparse.csr_array((scores / divisor, columns, starts), shape=(len(block), n))


def disjoint_score(measure: Measure, k: int) -> float:
    """The score of two lists that share no item."""
    return (k - 1) / (4 * k - 2) if measure == "kendall" else 0.0


def _checked(lists: np.ndarray, k: int | None) -> np.ndarray:
    if lists.ndim != 2 or lists.dtype.kind not in "iu":
        raise ValueError("The ranked lists must be a matrix of item numbers, with a row an item.")
    k = lists.shape[1] if k is None else k
    if not 2 <= k <= lists.shape[1]:
        raise ValueError(f"k must be from 2 to {lists.shape[1]}, the lists' length, not {k}.")
    ordered = np.sort(lists[:, :k], axis=1)
    if ordered.min() < 0 or ordered.max() >= len(lists) or not np.diff(ordered).all():
        raise ValueError(f"Each ranked list must hold distinct items from 0 to {len(lists) - 1}.")
    return np.ascontiguousarray(lists[:, :k], np.int32)


def _weights(measure: Measure, k: int) -> tuple[np.ndarray, float]:
    """What a shared item adds, by the later of its two ranks; and what the sum is divided by."""
    depths = np.arange(1.0, k + 1)
    if measure == "rbo":
        terms = (1 - PERSISTENCE) * PERSISTENCE ** (depths - 1) / depths
        return np.cumsum(terms[::-1])[::-1].copy(), 1.0
    if measure in ("intersection", "spearman"):
        return k + 1 - depths, k * (k + 1) / 2
    return np.ones(k), 1.0


@njit(cache=True, nogil=True, error_model="numpy")
def _correlate(
    lists: np.ndarray,
    rows: np.ndarray,
    first: np.ndarray,
    holders: np.ndarray,
    ranks: np.ndarray,
    weights: np.ndarray,
    form: int,
    most: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The three arrays of a CSR matrix with at most `most` scores."""
    n, k = lists.shape
    scores, columns = np.empty(most), np.empty(most + 1, np.int32)
    starts = np.zeros(len(rows) + 1, np.int32)
    sums, seen = np.zeros(n), np.full(n, -1, np.int32)
    rank_of, scratch = np.full(n, k, np.int32), np.zeros(k + 1, np.int32)
    end = 0
    for i in range(len(rows)):
        own = lists[rows[i]]
        for rank in range(k):
            rank_of[own[rank]] = rank
            for at in range(first[own[rank]], first[own[rank] + 1]):
                other = holders[at]
                columns[end] = other
                end += seen[other] != i
                seen[other] = i
                sums[other] += weights[max(rank, ranks[at])]
        for at in range(starts[i], end):
            other = columns[at]
            if form == _SUM:
                scores[at] = sums[other]
            elif form == _JACCARD:
                scores[at] = sums[other] / (2 * k - sums[other])
            elif form == _JACCARD_K:
                scores[at] = _jaccard_k(rank_of, lists[other], scratch)
            else:
                scores[at] = _kendall(rank_of, lists[other], scratch)
            sums[other] = 0
        for item in own:
            rank_of[item] = k
        starts[i + 1] = end
    return scores[:end], columns[:end], starts


@njit(cache=True, nogil=True, error_model="numpy")
def _jaccard_k(rank_of: np.ndarray, other: np.ndarray, entering: np.ndarray) -> float:
    """`entering[d]` counts the items that both lists hold from rank d on."""
    k = len(other)
    entering[:] = 0
    total, shared = 0.0, 0
    for rank in range(k):
        entering[max(rank, rank_of[other[rank]])] += 1
        shared += entering[rank]
        total += shared / (2 * rank + 2 - shared)
    return total / k


@njit(cache=True, nogil=True, error_model="numpy")
def _kendall(rank_of: np.ndarray, other: np.ndarray, met: np.ndarray) -> float:
    """`met` collects the first list's ranks of the shared items, in the other list's order."""
    k = len(other)
    shared = discordant = 0
    for rank in range(k):
        own = rank_of[other[rank]]
        if own < k:
            for earlier in range(shared):
                discordant += met[earlier] > own
            # In either list, each unshared item ahead of this one. Summed over the shared items,
            # those ahead that are shared too come to the same number in both lists.
            discordant += own + rank - 2 * shared
            met[shared] = own
            shared += 1
    alone, union = k - shared, 2 * k - shared
    discordant += alone * alone + alone * (alone - 1) // 2
    pairs = union * (union - 1) // 2
    return (pairs - discordant) / pairs
