"""OF-MIML: coupled Markov chains over objects and features, in time linear in the instances."""

from numbers import Integral, Real
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator
from sklearn.cluster import MiniBatchKMeans
from sklearn.utils import check_random_state, check_scalar

from privml_cli.algorithms.miml.base import BagEstimator, StackedBags, labelled_bags
from privml_cli.algorithms.miml.walks import check_restart, walk
from privml_cli.algorithms.multilabel.base import (
    CachedItems,
    LabelEstimates,
    Transductive,
    frequencies,
)
from privml_cli.algorithms.multilabel.scaling import looks_like_counts
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

MAX_ANCHORS, INSTANCES_PER_ANCHOR = 2000, 3
NEAREST_ANCHORS = 5
CLUSTERED_INSTANCES = 30_000
INSTANCES_PER_BLOCK = 100_000


class OFMIML(BagEstimator, Transductive):
    """Solves x = (1 − α) R Q x + α t for each label, and scores (x / x₀) prior^γ.

    Row i of V is the mean of bag i's instances, each scaled to sum to 1. Q steps from bags to
    features and R back, in proportion to V. t is uniform on the bags with the label, and x₀ comes
    from a t that is uniform on all labelled bags. α is `restart` and γ is `prior_power`.

    The chains need features like word counts. Others are first re-coded as weights on their five
    nearest of `anchors` k-means centres; 0 uses the features as they are, and "auto" decides by
    the data. Labels are predicted above one cut: that at which the labelled bags, each scored
    without its own labels, get as many as they have.

    A reconstruction from the abstract of Shen (2015), chapter 4. The anchors are privml's.

    Parameters
    ----------
    restart : float, default=0.95
        α, the chance that the walk returns to the known labels at a step.
    prior_power : float, default=0.5
        γ. At 0 a rare label counts as much as a common one.
    anchors : int or "auto", default="auto"
        The number of k-means centres, or 0 for none.
    random_state : int or None, default=0
        Seeds k-means.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    X_ : ndarray
        The training items.
    Y_ : ndarray of shape (items, labels)
        Their labels, with NaN where not known.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import OFMIML
    >>> Y = np.tile(np.eye(2), (20, 1))
    >>> bags = np.random.default_rng(0).normal(Y[:, None], 0.1, (40, 3, 2))
    >>> OFMIML().fit(bags[:38], Y[:38]).predict(bags[38:]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        restart: float = 0.95,
        prior_power: float = 0.5,
        anchors: int | Literal["auto"] = "auto",
        random_state: int | None = 0,
    ) -> None:
        self.restart = restart
        self.prior_power = prior_power
        self.anchors = anchors
        self.random_state = random_state

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_restart(self.restart)
        check_scalar(self.prior_power, "prior_power", Real, min_val=0)
        if self.anchors != "auto":
            check_scalar(self.anchors, "anchors", Integral, min_val=0)
        labelled_bags(Y)

    def _solve(self, items: CachedItems, Y: np.ndarray) -> LabelEstimates:
        V = items.get(bag_features, self.anchors, self.random_state)
        labelled, prior = labelled_bags(Y), frequencies(Y)
        T = np.column_stack([np.nan_to_num(Y), labelled])
        x = object_chain(V, T / np.maximum(T.sum(axis=0), 1), self.restart)
        # What reaches each bag from the others; for a bag without labels, in proportion to x.
        R, Q = _stochastic(V), _stochastic(V.T)
        arriving = R @ (Q @ x) - ((R * Q.T).sum(axis=1) * labelled)[:, None] * x
        reached = arriving[:, -1:] > 1e-9 / len(Y)
        lift = np.divide(arriving[:, :-1], arriving[:, -1:], out=np.ones(Y.shape), where=reached)
        scores = lift * np.where(prior > 0, prior**self.prior_power, 0)
        return LabelEstimates.above(scores, np.quantile(scores[labelled], 1 - prior.mean()))


def bag_features(
    bags: np.ndarray, count: int | Literal["auto"], random_state: int | None
) -> sparse.csr_array:
    """The V of `OFMIML`, on `count` anchors."""
    stack = StackedBags.of(bags)
    X = stack.instances
    if count == "auto":
        fitting = min(MAX_ANCHORS, len(X) // INSTANCES_PER_ANCHOR + 1)
        count = 0 if looks_like_counts(X) else fitting
    if count:
        codes = anchor_codes(X, count, check_random_state(random_state))
    elif (X < 0).any():
        raise ValueError("Without anchors, OF-MIML needs features that are not negative.")
    else:
        codes = sparse.csr_array(X)
    weights = _reciprocal(codes.sum(axis=1) * np.repeat(stack.sizes, stack.sizes))
    return sparse.csr_array((weights, np.arange(len(X)), stack.starts)) @ codes


def object_chain(V: sparse.csr_array, T: np.ndarray, restart: float) -> np.ndarray:
    """The x of `OFMIML` for each column t of T. No matrix of bags by bags is formed."""
    R, Q = (aslinearoperator(_stochastic(side)) for side in (V, V.T))
    return walk(R @ Q, T, restart)


def anchor_codes(X: np.ndarray, count: int, rng: np.random.RandomState) -> sparse.csr_array:
    """Each row's weights exp(−d² / mean d²) on the nearest few of `count` k-means centres."""
    sample = X[rng.permutation(len(X))[: max(CLUSTERED_INSTANCES, count)]]
    count = min(count, len(sample))
    means = MiniBatchKMeans(
        count, init="random", n_init=1, batch_size=2048, max_iter=3, compute_labels=False,
        reassignment_ratio=0, random_state=rng,
    ).fit(sample)  # fmt: skip
    origin, k = sample.mean(axis=0), min(NEAREST_ANCHORS, count)
    centres = (means.cluster_centers_ - origin).astype(np.float32)
    indices, weights = np.empty((len(X), k), np.intp), np.empty((len(X), k))
    for start in range(0, len(X), INSTANCES_PER_BLOCK):
        rows = slice(start, start + INSTANCES_PER_BLOCK)
        near = nearest_neighbours(centres, k, X[rows] - origin)
        squares = near.distances**2
        indices[rows] = near.indices
        weights[rows] = np.exp(-squares * _reciprocal(squares.mean(axis=1, keepdims=True)))
    parts = (weights.ravel(), indices.ravel(), k * np.arange(len(X) + 1))
    return sparse.csr_array(parts, shape=(len(X), count))


def _stochastic(V: sparse.sparray) -> sparse.sparray:
    """Each column over its sum. A column of zeros stays so."""
    return V @ sparse.diags_array(_reciprocal(V.sum(axis=0)))


def _reciprocal(values: np.ndarray) -> np.ndarray:
    return np.divide(1, values, out=np.zeros(values.shape), where=values > 0)
