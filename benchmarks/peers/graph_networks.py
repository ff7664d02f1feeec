"""A graph convolutional network and privml's form of LDS-GNN, by torch's autograd."""

import numpy as np
import torch
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from torch.nn.functional import cross_entropy, dropout

RATE, HIDDEN, SAMPLES = 0.02, 16, 16


def candidates(X):
    """The links to each item's 30 nearest, and 1 for those among its 10 nearest."""
    near = NearestNeighbors(n_neighbors=30).fit(X).kneighbors(return_distance=False)
    marks = np.tile(np.repeat([2.0, 1.0], [10, 20]), len(X))
    W = sparse.csr_array((marks, near.ravel(), 30 * np.arange(len(X) + 1)), (len(X), len(X)))
    links = sparse.triu(W.maximum(W.T), format="coo")
    return torch.tensor(np.array(links.coords)).long(), torch.tensor(links.data - 1).float()


def convolution(ends, drawn, items):
    """Â as a function. It is a sparse matrix, unless a gradient must reach the absent links."""
    a, b, drawn = ends.flatten(), ends.flip(0).flatten(), drawn.repeat(2)
    roots = torch.ones(items).index_add(0, a, drawn).rsqrt()[:, None]
    if drawn.requires_grad:
        return lambda H: (
            roots * (H * roots).index_add(0, a, (H * roots).index_select(0, b) * drawn[:, None])
        )
    kept = drawn.numpy() > 0
    A = sparse.csr_array((drawn.numpy()[kept], (a.numpy()[kept], b.numpy()[kept])), (items, items))
    A = torch.sparse_csr_tensor(A.indptr, A.indices, A.data, A.shape, check_invariants=False)
    return lambda H: roots * _Symmetric.apply(A, H * roots) + roots**2 * H


class _Symmetric(torch.autograd.Function):
    """A H, whose backward pass needs no transposed copy of A."""

    @staticmethod
    def forward(context, A, H):
        context.A = A
        return A @ H

    @staticmethod
    def backward(context, slope):
        return None, context.A @ slope


def lds(X, y, graph_steps):
    """With no steps on the graph, this is a plain network on that of the 10 nearest."""
    torch.manual_seed(0)
    X = normalize(X - X.mean(axis=0))
    (ends, theta), known = candidates(X), np.random.default_rng(0).permutation(np.where(y >= 0)[0])
    X, y, (inner, outer) = torch.tensor(X).float(), torch.tensor(y), np.array_split(known, 2)
    shapes = [(X.shape[1], HIDDEN), (HIDDEN, int(y.max()) + 1)]
    weights = [torch.nn.init.xavier_uniform_(torch.empty(s)).requires_grad_() for s in shapes]
    on_weights, on_graph = torch.optim.Adam(weights, RATE), torch.optim.Adam([theta], RATE)
    fixed = None if graph_steps else convolution(ends, theta, len(X))

    def draw():
        return fixed or convolution(ends, torch.bernoulli(theta), len(X))

    def outputs(A, weights, training=False):
        return A(dropout(A(X @ weights[0]).relu(), 0.5, training)) @ weights[1]

    def loss(A, weights, rows, training=False):
        error = cross_entropy(outputs(A, weights, training)[rows], y[rows])
        return error + 2.5e-4 * weights[0].square().sum()

    def train(rows, steps):
        for _ in range(steps):
            on_weights.zero_grad()
            loss(draw(), weights, rows, training=True).backward()
            on_weights.step()

    for _ in range(graph_steps):
        train(inner, 5)
        A = convolution(ends, drawn := torch.bernoulli(theta).requires_grad_(), len(X))
        slopes = torch.autograd.grad(loss(A, weights, inner), weights, create_graph=True)
        moved = [w - RATE * slope for w, slope in zip(weights, slopes, strict=True)]
        (theta.grad,) = torch.autograd.grad(loss(A, moved, outer), drawn)
        on_graph.step()
        theta.clamp_(0, 1)
    train(known, 100)
    with torch.no_grad():
        draws = range(SAMPLES if graph_steps else 1)
        return sum(outputs(draw(), weights).softmax(1) for _ in draws).argmax(1).numpy()
