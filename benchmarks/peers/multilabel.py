"""The multi-label and bag methods as plain SciPy and scikit-learn, with privml's defaults.

In Y, NaN is not known.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from scipy.spatial.distance import cdist
from sklearn.cluster import MiniBatchKMeans
from sklearn.neighbors import NearestNeighbors, kneighbors_graph
from sklearn.preprocessing import normalize


def affinity(X, metric="euclidean"):
    W = sparse.csr_array(kneighbors_graph(X, 15, mode="distance", metric=metric))
    reach, (rows, columns) = W.max(axis=1).toarray(), W.tocoo().coords
    W.data = np.exp(-4 * W.data**2 / reach[rows] / reach[columns])
    return W.maximum(W.T)


def fista(gradient, shrink, start, curvature, tol):
    """Accelerated proximal gradient with restarts. `shrink(V, step)` is the proximal map."""
    F, ahead, turn = start, start, 0
    while True:
        moved = shrink(ahead - gradient(ahead) / curvature, 1 / curvature)
        if np.linalg.norm(moved - ahead) <= tol * np.linalg.norm(moved):
            return moved
        turn = 0 if np.vdot(ahead - moved, moved - F) > 0 else turn + 1
        F, ahead = moved, moved + turn / (turn + 3) * (moved - F)


def lrml(X, Y, smoothness=0.1, rank_weight=0.01):
    L, known, target = laplacian(affinity(X)).tocsr(), ~np.isnan(Y), np.nan_to_num(Y)
    L *= smoothness / L.diagonal().mean()
    weight = rank_weight * smoothness * np.linalg.norm(target, 2)

    def shrink(V, step):
        left, values, right = np.linalg.svd(V, full_matrices=False)
        return left * (values - step * weight).clip(min=0) @ right

    curvature = 1 + sparse.linalg.eigsh(L, 1, tol=1e-3, return_eigenvectors=False)[0]
    return fista(lambda F: known * F - target + L @ F, shrink, target, curvature, 1e-5)


def hausdorff(bags):
    """The average Hausdorff distances of bags of one size."""
    count, size, width = bags.shape
    upper = np.zeros((count, count))
    for i, bag in enumerate(bags):
        d = cdist(bag, bags[i:].reshape(-1, width)).reshape(size, -1, size)
        upper[i, i:] = (d.min(axis=0).mean(axis=1) + d.min(axis=2).mean(axis=0)) / 2
    return upper + upper.T


def sparse_miml(bags, Y, restart=0.9, sparsity=0.2):
    P = normalize(affinity(hausdorff(bags), "precomputed"), "l1")
    A, T = sparse.eye_array(len(Y)) - (1 - restart) * P, restart * np.nan_to_num(Y)
    weight = sparsity * restart**2 * (1 - restart)
    return fista(
        lambda F: A.T @ (A @ F - T), lambda V, step: (V - step * weight).clip(min=0), T,
        abs(A).sum(axis=0).max() * (2 - restart), 1e-7,
    )  # fmt: skip


def of_miml(bags, Y, restart=0.95):
    X = bags.reshape(-1, bags.shape[-1]).astype(np.float32)
    count, sample = min(2000, len(X) // 3), np.random.default_rng(0).permutation(X)[:30_000]
    means = MiniBatchKMeans(
        count, init="random", n_init=1, batch_size=2048, max_iter=3, compute_labels=False,
        reassignment_ratio=0, random_state=0,
    ).fit(sample)  # fmt: skip
    search = NearestNeighbors(n_neighbors=5, algorithm="brute").fit(means.cluster_centers_)
    distances, anchors = search.kneighbors(X)
    codes = normalize(np.exp(-(distances**2) / np.mean(distances**2, 1, keepdims=True)), "l1")
    owners = np.arange(len(bags)).repeat(codes.size // len(bags))
    V = sparse.csr_array((codes.ravel(), (owners, anchors.ravel())))
    R, Q = normalize(V, "l1", axis=0), normalize(V, "l1").T
    x = T = normalize(np.c_[np.nan_to_num(Y), ~np.isnan(Y[:, 0])], "l1", axis=0)
    for _ in range(10):
        x = (1 - restart) * (R @ (Q @ x)) + restart * T
    return x[:, :-1] / x[:, -1:] * np.sqrt(np.nanmean(Y, axis=0))
