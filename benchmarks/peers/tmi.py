"""TMI on an edge list with pandas and SciPy: the coupled walk, and a sweep cut."""

import numpy as np
import pandas as pd
from scipy import sparse


def walk(networks, start, alpha=0.3, beta=0.1):
    """The nodes' relevance, and the networks' contributions."""
    degrees = np.array([A.sum(axis=1) for A in networks])
    x, y = np.eye(1, degrees.shape[1], start)[0], np.full(len(networks), 1 / len(networks))
    for _ in range(500):
        shares = (1 - alpha) * y[:, None] * x / degrees.clip(min=1)
        before, x = x, sum(A @ share for A, share in zip(networks, shares, strict=True))
        x[start] += 1 - x.sum()
        w = np.where(np.arange(len(x)) == start, 0, x)
        within = np.array([w @ (A @ w) for A in networks])
        lift = (within - (degrees @ w) ** 2 / degrees.sum(axis=1)).clip(min=0) + 0.001 * within
        lift = lift * (degrees[:, start] > 0) + 1e-300
        y = (1 - beta) * lift / lift.sum() + beta / len(y)
        if abs(x - before).sum() < 1e-8:
            break
    return x, y


def module(file, start, most=100):
    links = pd.read_csv(file)
    ends, names = pd.factorize(pd.concat([links.source, links.target]))
    ends, shape, start = ends.reshape(2, -1), (len(names),) * 2, names.get_loc(start)
    layers = links.groupby("layer").indices.values()
    halves = (sparse.csr_array((np.ones(len(at)), tuple(ends[:, at])), shape) for at in layers)
    x, y = walk(networks := [A + A.T for A in halves], start)
    W = sum(share * A for share, A in zip(y, networks, strict=True))
    u = x / (degree := W.sum(axis=1))
    u[start] = np.delete(u, start).max()
    order = np.argsort(-(W @ u) / degree)[:most]
    inside = sparse.tril(W[order][:, order]).sum(axis=1).cumsum()
    members = order[: np.argmax(inside / degree[order].cumsum()) + 1]
    print(f"Module of {names[start]}", ", ".join(names[members]), y, sep="\n")
