"""Self-training by a committee whose every choice is made from the given labels."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import softmax
from sklearn.utils import check_random_state

from privml_cli.algorithms.committee.members import forest_scores, ridge_scores, spare_items
from privml_cli.algorithms.committee.pooling import estimate_shares, member_weights
from privml_cli.algorithms.committee.views import embed, random_walk, smoothed, views
from privml_cli.algorithms.shared.collection import (
    UNLABELLED,
    CollectionClassifier,
    one_hot,
    with_clearest,
)

FIRST_PENALTY, LATER_PENALTY = 0.5, 0.2
#: How many guessed labels a given one counts for.
GIVEN_WEIGHT = 4
#: The forest learns from given labels only, so it gains weight as a check on the others' guesses.
LATER_FOREST_WEIGHT = 1.5


class SelfTrainingCommittee(CollectionClassifier):
    """Labels items by softmax(Σ w_m s_m + b), smoothed over the neighbour graph.

    The scores s_m come from three ridge models on graph-smoothed features and from extremely
    randomised trees. The weights w maximise the likelihood of the given labels, each held out in
    turn. The offsets b steer the classes towards their estimated sizes. In each round, the
    clearest items of every class join the labelled set and the ridge models are fitted anew.

    This is privml's own method. It needs no scaling, threshold or measure from the user.

    Parameters
    ----------
    rounds : the share of each predicted class that joins the labelled set, round by round.

    Attributes
    ----------
    label_distributions_ : each item's probability of each class.
    expanded_ : a mask of the items that joined in the last round and kept their label.
    weights_ : w, with the forest's last.
    class_shares_ : the estimated share of each class among the unlabelled items.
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
        self.label_distributions_, self.expanded_ = one_hot(codes), np.zeros(len(X), bool)
        if (codes == UNLABELLED).any():
            self._self_train(X, codes, check_random_state(self.random_state))
        self.transduction_ = self.classes_[self.label_distributions_.argmax(axis=1)]
        return self

    def _self_train(self, X: np.ndarray, codes: np.ndarray, rng: np.random.RandomState) -> None:
        unlabelled = codes == UNLABELLED
        Z = embed(X, codes, rng)
        walk = random_walk(Z, len(self.classes_))
        features, forest = views(Z, walk, rng), _standardised(forest_scores(X, codes, rng))

        def ridges(labels: np.ndarray, is_first: bool) -> list[np.ndarray]:
            weights = np.where(unlabelled | is_first, 1, GIVEN_WEIGHT)
            penalty = FIRST_PENALTY if is_first else LATER_PENALTY
            return [
                _standardised(ridge_scores(view, labels, weights, penalty, held_out=is_first))
                for view in features
            ]

        scores, spare = np.stack([*ridges(codes, is_first=True), forest]), spare_items(codes)
        self.weights_ = member_weights(scores[:, spare], codes[spare])
        logits = np.tensordot(self.weights_, scores, 1)
        first_guess = _polished(walk, softmax(logits, axis=1))[unlabelled]
        sizes = estimate_shares(first_guess, np.bincount(codes[~unlabelled]))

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


def _standardised(scores: np.ndarray) -> np.ndarray:
    return scores / max(float(scores.std()), 1e-3)


def _polished(walk: sparse.csr_array, probabilities: np.ndarray) -> np.ndarray:
    return smoothed(walk, probabilities, reach=0.4, steps=2)
