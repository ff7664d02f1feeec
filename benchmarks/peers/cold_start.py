"""MODM on dense matrices."""

import numpy as np
from scipy.sparse.csgraph import laplacian
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import kneighbors_graph


def modm_prior(X, smoothness=0.01, ridge=0.001):
    """The kernel, and the covariance (ridge K⁻¹ + smoothness L)⁻¹."""
    K, W = rbf_kernel(X, gamma=0.5 / X.var(axis=0).sum()), kneighbors_graph(X, 5)
    L = laplacian(W.maximum(W.T)).tocsr()
    return K, np.linalg.solve(ridge * np.eye(len(X)) + smoothness * (L @ K).T, K)


def modm_picks(K, G, k, labelled=0, dependence=0.75):
    """The first `labelled` items have labels already."""
    B = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    known = G[:labelled]
    G = G - known.T @ np.linalg.solve(known[:, :labelled] + np.eye(labelled), known)
    picks, rises = list(range(labelled)), np.einsum("ij,ij->j", G, B @ G)
    for _ in range(k):
        growth = 1 + G.diagonal()
        scores = growth ** (1 - dependence) * (rises.clip(min=0) / growth) ** dependence
        scores[picks] = -np.inf
        picks.append(pick := scores.argmax())
        fall = G[pick] / np.sqrt(growth[pick])
        weighted = B @ fall
        rises -= fall * (2 * G @ weighted - fall * (fall @ weighted))
        G -= np.outer(fall, fall)
    return picks[labelled:]
