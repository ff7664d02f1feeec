"""A two-layer graph convolutional network, with its gradients in the weights and in the edges.

    output = softmax(Â relu(Â X W₁) W₂),  Â = D^(−1/2) (A + I) D^(−1/2)

The gradients are written out, so that a pass touches only the edges that are present.
Automatic differentiation would have to carry every candidate edge through it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from privml_cli.compiling import njit

WEIGHT_DECAY = 5e-4
Weights = list[np.ndarray]


class Graph:
    """Those of the candidate `edges`, pairs of items, that are `present`."""

    def __init__(self, edges: np.ndarray, present: np.ndarray, items: int) -> None:
        self.candidates, self.edges = edges, edges.compress(present, axis=0)
        self.degrees = np.bincount(self.edges.ravel(), minlength=items) + 1.0
        self.roots = self.degrees**-0.5

    def convolve(self, values: np.ndarray) -> np.ndarray:
        """Â values."""
        return _convolve(self.edges, self.roots, values)


@dataclass(frozen=True)
class _Layer:
    """A convolution's input and output, and the loss's gradient in each."""

    before: np.ndarray
    after: np.ndarray
    slope_before: np.ndarray
    slope_after: np.ndarray


@dataclass(frozen=True)
class Gradient:
    """Of the mean cross-entropy on some items, plus the decay of W₁."""

    weights: Weights
    accuracy: float
    graph: Graph
    layers: list[_Layer]

    def edges(self) -> np.ndarray:
        """The gradient in each candidate edge, present or not, through the degrees too."""
        graph, total = self.graph, np.zeros(len(self.graph.candidates))
        for layer in self.layers:
            through = np.einsum("ij,ij->i", layer.slope_after, layer.after)
            through += np.einsum("ij,ij->i", layer.slope_before, layer.before)
            through /= -2 * graph.degrees
            _add_slopes(
                graph.candidates, graph.roots, layer.before, layer.slope_after, through, total
            )
        return total


def probabilities(X: np.ndarray, graph: Graph, weights: Weights) -> np.ndarray:
    hidden = graph.convolve(X @ weights[0]).clip(min=0)
    return softmax(graph.convolve(hidden) @ weights[1], axis=1)


def gradient(
    X: np.ndarray,
    graph: Graph,
    weights: Weights,
    rows: np.ndarray,
    truth: np.ndarray,
    dropout: np.ndarray | float = 1.0,
) -> Gradient:
    """`truth` has the classes of `rows`. `dropout` multiplies the hidden units."""
    projected = X @ weights[0]
    first = graph.convolve(projected)
    gate = (first > 0) * dropout
    hidden = first * gate
    second = graph.convolve(hidden)
    errors = softmax(second[rows] @ weights[1], axis=1)
    accuracy = float(np.mean(errors.argmax(axis=1) == truth))
    errors[np.arange(len(rows)), truth] -= 1
    errors /= len(rows)
    d_second = np.zeros_like(second)
    d_second[rows] = errors @ weights[1].T
    d_hidden = graph.convolve(d_second)
    d_first = d_hidden * gate
    d_projected = graph.convolve(d_first)
    return Gradient(
        [X.T @ d_projected + WEIGHT_DECAY * weights[0], second[rows].T @ errors],
        accuracy,
        graph,
        [
            _Layer(projected, first, d_projected, d_first),
            _Layer(hidden, second, d_hidden, d_second),
        ],
    )


@njit(cache=True, nogil=True)
def _convolve(edges: np.ndarray, roots: np.ndarray, values: np.ndarray) -> np.ndarray:
    result = values * (roots * roots).reshape(-1, 1)
    for edge in range(len(edges)):
        a, b = edges[edge, 0], edges[edge, 1]
        weight = roots[a] * roots[b]
        for j in range(values.shape[1]):
            result[a, j] += weight * values[b, j]
            result[b, j] += weight * values[a, j]
    return result


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _add_slopes(
    edges: np.ndarray,
    roots: np.ndarray,
    before: np.ndarray,
    slope: np.ndarray,
    through_degree: np.ndarray,
    total: np.ndarray,
) -> None:
    for edge in range(len(edges)):
        a, b, direct = edges[edge, 0], edges[edge, 1], 0.0
        for j in range(before.shape[1]):
            direct += slope[a, j] * before[b, j] + slope[b, j] * before[a, j]
        total[edge] += roots[a] * roots[b] * direct + through_degree[a] + through_degree[b]
