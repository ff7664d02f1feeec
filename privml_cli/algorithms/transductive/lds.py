"""LDS-GNN: a graph convolutional network that also learns its graph (Franceschi et al. 2019)."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import check_random_state

from privml_cli.algorithms.shared.collection import (
    UNLABELLED,
    first_neighbours,
)
from privml_cli.algorithms.shared.embedding import leading_components, unit_rows
from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.transductive.base import GraphClassifier
from privml_cli.algorithms.transductive.gcn import Graph, Weights, gradient, probabilities

COMPONENTS = 128
CANDIDATE_NEIGHBOURS, START_NEIGHBOURS = 30, 10
RATE = 0.02
INNER_STEPS = 5
SAMPLES = 16
#: How far the weights move for the central differences.
NUDGE = 0.01


class LDSGNN(GraphClassifier):
    """Minimises E L_out(w(θ), A) over θ, where w(θ) minimises E L_in(w, A) and A ~ Bernoulli(θ).

    L_in and L_out are a two-layer network's cross-entropies on two halves of the labelled items.
    This is a reconstruction, smaller than the original: θ covers only the links to each item's 30
    nearest by cosine, and its gradient unrolls one step of w, by central differences. The
    gradients are those of `gcn.py`, so it runs on the processor and takes no `device`.

    Parameters
    ----------
    hidden : int, default=16
        The width of the hidden layer.
    max_iter : int, default=100
        The most steps on θ.
    patience : int, default=20
        The most steps on θ without a better held-out accuracy.
    final_steps : int, default=100
        The steps on w with all labelled items, once θ is fixed.
    random_state : int, RandomState or None, default=None
        Seeds the weights, the halves and the graphs.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    transduction_ : ndarray of shape (items,)
        The class of each item that `fit` saw.
    label_distributions_ : ndarray of shape (items, classes)
        The network's output, averaged over graphs drawn from θ. A labelled item has its class with
        certainty.
    edges_ : ndarray of shape (pairs, 2)
        The candidate pairs of items.
    edge_probabilities_ : ndarray of shape (pairs,)
        θ for each.
    n_iter_ : int
        The steps taken on θ.

    Examples
    --------
    >>> import numpy as np
    >>> from sklearn.datasets import make_blobs
    >>> from privml_cli.algorithms import LDSGNN
    >>> X, y = make_blobs(60, centers=[[-5, 0], [5, 0]], random_state=0)
    >>> few = np.where(np.arange(60) < 10, y, -1)
    >>> np.array_equal(LDSGNN(random_state=0).fit(X, few).transduction_, y)
    True
    """

    def __init__(
        self,
        hidden: int = 16,
        max_iter: int = 100,
        patience: int = 20,
        final_steps: int = 100,
        random_state: Any = None,
    ) -> None:
        self.hidden = hidden
        self.max_iter = max_iter
        self.patience = patience
        self.final_steps = final_steps
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._collection(X, y)
        state = check_random_state(self.random_state)
        centred = X - X.mean(axis=0, dtype=float)
        features = unit_rows(leading_components(centred, COMPONENTS, state))
        model = _NetworkAndGraph(
            features, codes, self.hidden, np.random.default_rng(state.randint(2**31))
        )
        self.n_iter_ = self._learn_graph(model, *_halves(codes, model.rng))
        model.train(np.flatnonzero(codes != UNLABELLED), self.final_steps)
        draws = (probabilities(features, model.draw(), model.weights) for _ in range(SAMPLES))
        self._set_labels(codes, np.mean(list(draws), axis=0))
        self.edges_, self.edge_probabilities_ = model.edges, model.theta
        return self

    def _learn_graph(self, model: "_NetworkAndGraph", inner: np.ndarray, outer: np.ndarray) -> int:
        """Leave the model with the θ of the best held-out accuracy, and count the steps."""
        descend = _adam([model.theta])
        kept, best, best_step, step = model.theta, -1.0, 0, 0
        while len(outer) and step < min(self.max_iter, best_step + self.patience):
            model.train(inner, INNER_STEPS)
            slope, accuracy = model.hypergradient(inner, outer)
            step += 1
            if accuracy > best:
                kept, best, best_step = model.theta.copy(), accuracy, step
            descend([slope])
            model.theta.clip(0, 1, out=model.theta)
        model.theta = kept
        return step


def _adam(arrays: Weights) -> Callable[[Weights], None]:
    """A function that moves `arrays` in place, by a step of Adam against given slopes."""
    parameters = [torch.from_numpy(array) for array in arrays]
    optimiser = torch.optim.Adam(parameters, RATE, fused=True)

    def descend(slopes: Weights) -> None:
        for parameter, slope in zip(parameters, slopes, strict=True):
            parameter.grad = torch.from_numpy(slope)
        optimiser.step()

    return descend


class _NetworkAndGraph:
    """The network's weights and the edges' probabilities, while they are learned."""

    def __init__(
        self, X: np.ndarray, codes: np.ndarray, hidden: int, rng: np.random.Generator
    ) -> None:
        self.X, self.codes, self.rng = X, codes, rng
        nearest = first_neighbours(X, CANDIDATE_NEIGHBOURS, None)
        start = neighbour_graph(first_neighbours(X, START_NEIGHBOURS, nearest))
        links = sparse.triu(neighbour_graph(nearest) + start, format="coo")
        self.edges, self.theta = np.column_stack(links.coords).astype(np.uint32), links.data - 1
        shapes = [(X.shape[1], hidden), (hidden, codes.max() + 1)]
        self.weights = [np.sqrt(6 / sum(shape)) * rng.uniform(-1, 1, shape) for shape in shapes]
        self.descend = _adam(self.weights)

    def draw(self) -> Graph:
        return Graph(self.edges, self.rng.random(len(self.theta)) < self.theta, len(self.X))

    def train(self, rows: np.ndarray, steps: int) -> None:
        """Adam steps on the weights, each with a fresh graph and half the hidden units."""
        for _ in range(steps):
            dropout = 2.0 * self.rng.integers(
                2, size=(len(self.X), len(self.weights[1])), dtype=bool
            )
            found = gradient(self.X, self.draw(), self.weights, rows, self.codes[rows], dropout)
            self.descend(found.weights)

    def hypergradient(self, inner: np.ndarray, outer: np.ndarray) -> tuple[np.ndarray, float]:
        """The gradient of L_out in the edges after a plain step on L_in, and the accuracy there."""
        graph = self.draw()

        def at(rows: np.ndarray, direction: Weights, length: float) -> Any:
            moved = [w + length * d for w, d in zip(self.weights, direction, strict=True)]
            return gradient(self.X, graph, moved, rows, self.codes[rows])

        held = at(outer, at(inner, self.weights, 0).weights, -RATE)
        nudge = NUDGE / max(np.sqrt(sum(np.vdot(v, v) for v in held.weights)), 1e-12)
        ahead, behind = (at(inner, held.weights, side * nudge).edges() for side in (1, -1))
        return held.edges() - RATE * (ahead - behind) / (2 * nudge), held.accuracy


def _halves(codes: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Each class's labelled items in two random halves. An odd one goes to the first."""
    classes = [rng.permutation(np.flatnonzero(codes == code)) for code in range(codes.max() + 1)]
    first, second = (np.concatenate([rows[start::2] for rows in classes]) for start in (0, 1))
    return first, second
