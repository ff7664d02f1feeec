"""Self-training by a committee whose every choice is made from the given labels."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import softmax
from sklearn.utils import check_random_state

from privml_cli.algorithms.committee.members import forest_scores, ridge_scores, spare_items
from privml_cli.algorithms.committee.pooling import member_weights
from privml_cli.algorithms.committee.reach import familiarity, reach_of
from privml_cli.algorithms.committee.shares import estimate_shares
from privml_cli.algorithms.committee.units import column_scales
from privml_cli.algorithms.committee.views import embed, random_walk, smoothed, views
from privml_cli.algorithms.shared.collection import (
    UNLABELLED,
    CollectionClassifier,
    one_hot,
    with_clearest,
)
from privml_cli.algorithms.shared.embedding import is_descriptor, unit_rows
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

FIRST_PENALTY, LATER_PENALTY = 0.5, 0.2
#: How many guessed labels a given one counts for.
GIVEN_WEIGHT = 4
#: The forest learns from given labels only, so it gains weight as a check on the others' guesses.
LATER_FOREST_WEIGHT = 1.5
#: In a large collection, a sample of this many guesses stands for all.
MOST_GUESSES = 30_000
#: The nearest items that speak for a new one.
WITNESSES = 5


class SelfTrainingCommittee(CollectionClassifier):
    """Labels items by softmax(Σ w_m s_m + b), smoothed over the neighbour graph.

    The scores s_m come from three ridge models on graph-smoothed features and from extremely
    randomised trees. The weights w maximise the likelihood of the given labels, each held out in
    turn. The offsets b steer the classes towards their estimated sizes. In each round, the
    clearest items of every class join the labelled set and the ridge models are fitted anew.

    This is privml's own method. It needs no scaling, threshold or measure from the user. In
    `fit(X, y)`, −1 or NaN in y marks an unlabelled item. A new item takes the verdicts on the
    five nearest that `fit` saw, weighted by 1 over their squared distances.

    Parameters
    ----------
    rounds : tuple of float, default=(0.3, 0.6, 0.8)
        The share of each predicted class that joins the labelled set, round by round.
    random_state : int, RandomState or None, default=None
        Seeds the trees, the kernel features and the samples of a large collection.

    Attributes
    ----------
    transduction_ : ndarray of shape (n_samples,)
        Each item's class.
    label_distributions_ : ndarray of shape (n_samples, n_classes)
        The committee's last verdict, which sums to 1 for each item.
    chances_ : ndarray of shape (n_samples, n_classes)
        The calibrated chance that an item is of each class. What a row lacks of 1 is the chance
        of a class without a label, which is high far from every label.
    expanded_ : ndarray of shape (n_samples,)
        A mask of the items that joined in the last round and kept their label.
    weights_ : ndarray of shape (4,)
        w, with the forest's last.
    class_shares_ : ndarray of shape (n_classes,)
        The estimated share of each class among the unlabelled items.

    Examples
    --------
    >>> import numpy as np
    >>> from sklearn.datasets import make_blobs
    >>> from privml_cli.algorithms import SelfTrainingCommittee
    >>> X, truth = make_blobs(100, centers=[[0, 0], [9, 9]], random_state=0)
    >>> y = np.where(np.arange(100) < 10, truth, -1)
    >>> bool((SelfTrainingCommittee(random_state=0).fit(X, y).transduction_ == truth).all())
    True
    """

    def __init__(
        self, rounds: tuple[float, ...] = (0.3, 0.6, 0.8), random_state: Any = None
    ) -> None:
        self.rounds = rounds
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not all(0 < share <= 1 for share in self.rounds):
            raise ValueError(f"Each of `rounds` must be a share in (0, 1], not {self.rounds}.")
        X, codes = self._collection(X, y)
        self.takes_roots_ = bool(X.min() >= 0)
        roots = np.sqrt(X) if self.takes_roots_ else X
        self.mean_ = roots.mean(axis=0, dtype=float).astype(X.dtype)
        self.scale_, self.given_ = column_scales(roots, codes), codes != UNLABELLED
        self.reach_ = reach_of(self._in_units(X[self.given_]))
        self.label_distributions_, self.chances_ = one_hot(codes), one_hot(codes)
        self.expanded_ = np.zeros(len(X), bool)
        if not self.given_.all():
            self._self_train(X, codes, check_random_state(self.random_state))
        self.transduction_ = self.classes_[self.label_distributions_.argmax(axis=1)]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        likeliest = self._verdicts(self._in_units(self._new_items(X))).argmax(axis=1)
        return self.classes_[likeliest]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The verdicts on the nearest items that `fit` saw. Far from every label they are even."""
        rows = self._in_units(self._new_items(X))
        known = familiarity(rows, self._in_units(self.X_[self.given_]), self.reach_)
        known = known.clip(min=1e-9)[:, None]  # so that the likeliest class still leads
        return known * self._verdicts(rows) + (1 - known) / len(self.classes_)

    def _verdicts(self, rows: np.ndarray) -> np.ndarray:
        items = self._in_units(self.X_)
        if is_descriptor(items):
            rows, items = unit_rows(rows), unit_rows(items)
        near = nearest_neighbours(items, min(WITNESSES, len(items)), rows)
        weights = 1 / (near.distances**2 + 1e-12)
        weights /= weights.sum(axis=1, keepdims=True)
        return np.einsum("ij,ijk->ik", weights, self.label_distributions_[near.indices])

    def _in_units(self, X: np.ndarray) -> np.ndarray:
        """Centred and scaled, from square roots if `fit` saw no negative number."""
        roots = np.sign(X) * np.sqrt(np.abs(X)) if self.takes_roots_ else X
        return (roots - self.mean_) / self.scale_

    def _self_train(self, X: np.ndarray, codes: np.ndarray, rng: np.random.RandomState) -> None:
        unlabelled, rows = ~self.given_, self._in_units(X)
        Z = embed(rows, rng)
        walk = random_walk(Z, len(self.classes_), rng)
        features, forest = views(Z, walk, rng), _standardised(forest_scores(X, codes, rng))

        def ridges(labels: np.ndarray, is_first: bool) -> list[np.ndarray]:
            weights = np.where(unlabelled | is_first, 1.0, GIVEN_WEIGHT)
            penalty = FIRST_PENALTY if is_first else LATER_PENALTY
            guessed = np.flatnonzero(labels != codes)
            if len(guessed) > MOST_GUESSES:
                weights[guessed] *= len(guessed) / MOST_GUESSES
                labels = labels.copy()
                labels[rng.permutation(guessed)[MOST_GUESSES:]] = UNLABELLED
            return [
                _standardised(ridge_scores(view, labels, weights, penalty, held_out=is_first))
                for view in features
            ]

        scores, spare = np.stack([*ridges(codes, is_first=True), forest]), spare_items(codes)
        self.weights_ = member_weights(scores[:, spare], codes[spare])
        logits = np.tensordot(self.weights_, scores, 1)
        first_guess = _polished(walk, softmax(logits, axis=1))[unlabelled]
        sizes = estimate_shares(first_guess, np.bincount(codes[self.given_]))

        def verdict(logits: np.ndarray) -> np.ndarray:
            given, guessed = one_hot(codes), sizes.probabilities(logits, unlabelled)
            polished = _polished(walk, np.where(unlabelled[:, None], guessed, given))
            return np.where(unlabelled[:, None], polished, given)

        probabilities, labels = verdict(logits), codes
        for share in self.rounds:
            labels = with_clearest(codes, probabilities, share)
            scores = np.stack([*ridges(labels, is_first=False), LATER_FOREST_WEIGHT * forest])
            probabilities = verdict(np.tensordot(self.weights_, scores, 1))
        self.label_distributions_, self.class_shares_ = probabilities, sizes.shares
        self.expanded_ = unlabelled & (labels == probabilities.argmax(axis=1))
        # The first verdict is calibrated on held-out labels, and the last is sure of its own
        # guesses. The chances lie between the two.
        chances = np.sqrt(probabilities * sizes.probabilities(logits, unlabelled)) + 1e-12
        chances = chances[unlabelled] / chances[unlabelled].sum(axis=1, keepdims=True)
        known = familiarity(rows[unlabelled], rows[self.given_], self.reach_)
        self.chances_[unlabelled] = known[:, None] * chances


def _standardised(scores: np.ndarray) -> np.ndarray:
    return scores / max(float(scores.std()), 1e-3)


def _polished(walk: sparse.csr_array, probabilities: np.ndarray) -> np.ndarray:
    return smoothed(walk, probabilities, reach=0.4, steps=2)
