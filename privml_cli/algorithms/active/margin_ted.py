"""The selector for labelling in rounds, which reads the labels so far."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real

import numpy as np
from sklearn.utils.validation import check_scalar

from privml_cli.algorithms.active.covariance import Covariance
from privml_cli.algorithms.active.criteria import WeightedVariance
from privml_cli.algorithms.active.designs import GraphTED
from privml_cli.algorithms.active.manifold import for_distances
from privml_cli.algorithms.active.margin_prior import covariance
from privml_cli.algorithms.active.margins import class_margins
from privml_cli.algorithms.active.selector import Selector, Situation
from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

#: Keeps an order among the items whose class is clear.
LEAST_WEIGHT = 1e-9
#: A sample of a large pool has this many candidates for each pick that it gives.
CANDIDATES_A_PICK = 4


@dataclass(kw_only=True, repr=False, eq=False)
class MarginTED(Selector):
    """Picks, one by one, the item j with the largest

        max(0, 1 − m_j)^focus  Σ_i C_ij² / (C_jj + noise).

    The margin m_j says how clearly the labels so far decide j's class. The sum is the variance
    that j's label would take from the whole pool: C is a prior covariance, smooth along the
    neighbour graph and in space, given the labelled items and the earlier picks.

    The labels are the `y` of `select`, where NaN marks an item whose label is not known yet.
    Until two classes have a label, the picks are those of `GraphTED`. This is privml's own method.

    Parameters
    ----------
    focus : float, default=4
        How strongly unclear items are favoured. 0 ignores the classes.
    noise : float, default=0.1
        The variance of a label.
    rank : int, default=2000
        With more unlabelled items than this, each round picks from a new sample of so many.
    random_state : int or None, default=0
        Seeds the samples and the principal components.

    Attributes
    ----------
    X_ : ndarray of shape (n_items_, n_features_in_)
        The distinct rows of the pool.
    n_items_ : int
        Their number.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MarginTED
    >>> X = np.linspace(0, 1, 101)[:, None]
    >>> selector = MarginTED().fit(X)
    >>> pick = selector.select(1, labelled=[0, 20, 40, 100], y=["low", "low", "high", "high"])
    >>> bool(20 < pick[0] < 40)
    True
    """

    focus: float = 4.0
    noise: float = 0.1
    rank: int = 2000
    random_state: int | None = 0

    def _study(self, X: np.ndarray) -> None:
        check_scalar(self.focus, "focus", Real, min_val=0)
        check_scalar(self.noise, "noise", Real, min_val=1e-3)
        check_scalar(self.rank, "rank", Integral, min_val=CANDIDATES_A_PICK)
        self.X_ = X
        for of_an_earlier_pool in ("_cold_start", "_whole_prior"):
            self.__dict__.pop(of_an_earlier_pool, None)

    @cached_property
    def _cold_start(self) -> GraphTED:
        pool, queries = np.split(self.X_, [self.n_items_])
        design = GraphTED(rank=self.rank, random_state=self.random_state)
        return design.fit(pool, queries=queries if len(queries) else None)

    @cached_property
    def _whole_prior(self) -> np.ndarray:
        return self._prior(self.X_)

    def _prior(self, X: np.ndarray) -> np.ndarray:
        """In units of the noise."""
        G = covariance(X, self.random_state)
        G /= self.noise
        return G

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        codes = now.codes
        if codes.max(initial=0) < 1:
            return self._cold_start.select(k, now.labelled, candidates=now.candidates)
        # The count of labels is in the seed, so that each round sees another sample.
        seed = None if self.random_state is None else [self.random_state, len(codes)]
        rng = np.random.default_rng(seed)
        if max(len(codes), len(self.X_) - len(codes)) <= self.rank:
            allowed = np.isin(np.arange(len(self.X_)), now.candidates)
            return self._picks(k, self._whole_prior, now.labelled, codes, allowed, rng)
        picks = now.candidates[:0]
        while len(picks) < k:
            sample = rng.permutation(np.setdiff1d(now.candidates, picks))[: self.rank]
            known = np.append(now.labelled, picks)
            known_codes = np.append(codes, np.full(len(picks), UNLABELLED))
            kept = self._bearing_on(sample, known, known_codes)
            items = np.append(known[kept], sample)
            chosen = self._picks(
                min(k - len(picks), self.rank // CANDIDATES_A_PICK), self._prior(self.X_[items]),
                np.arange(len(kept)), known_codes[kept], np.arange(len(items)) >= len(kept), rng,
            )  # fmt: skip
            picks = np.append(picks, items[chosen])
        return picks

    def _bearing_on(self, sample: np.ndarray, known: np.ndarray, codes: np.ndarray) -> np.ndarray:
        """Places in `known`: all, or else the nearest to each sampled item and one a class."""
        if len(known) <= self.rank:
            return np.arange(len(known))
        rows, queries = np.split(for_distances(self.X_[np.append(known, sample)]), [len(known)])
        nearest = nearest_neighbours(rows, 1, queries).indices
        return np.union1d(nearest, np.unique(codes, return_index=True)[1])

    def _picks(
        self, k: int, G: np.ndarray, known: np.ndarray, codes: np.ndarray, allowed: np.ndarray,
        rng: np.random.Generator,
    ) -> np.ndarray:  # fmt: skip
        is_read = codes != UNLABELLED
        margins = class_margins(G, known[is_read], codes[is_read], rng).astype(float)
        weights = (1 - margins).clip(min=0) ** self.focus + LEAST_WEIGHT
        return WeightedVariance(Covariance(G), known, weights).greedy(k, allowed)
