"""The dual of SVR+ for generic solvers, each given the form that it solves fastest.

Every function takes the two kernel matrices, with `reg_priv` divided into the second, and returns
the optimal value.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Dual:
    K: np.ndarray
    K_priv: np.ndarray
    y: np.ndarray
    C: float
    epsilon: float
    kappa: float

    def dense(self):
        """Over (α₁, α₂, β₁, β₂) ≥ 0, with the constant that the objective drops."""
        n, K, S, zero = len(self.y), self.K, self.K_priv, np.zeros_like(self.K)
        P = np.block(
            [[K + S, -K, S, zero], [-K, K + S, zero, S], [S, zero, S, zero], [zero, S, zero, S]]
        )
        drift = self.C * S.sum(axis=1)
        q = np.r_[self.epsilon - self.y, self.epsilon + self.y, np.zeros(2 * n)] - np.tile(drift, 4)
        A = np.kron([[1.0, -1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1]], np.ones(n))
        b = np.array([0.0, n * self.C, n * self.C])
        upper = np.repeat([self.kappa * self.C, np.inf], 2 * n)
        return P, q, A, b, upper, self.C * drift.sum()

    def blocks(self):
        """Over (α₁ − α₂, δ₁, δ₂, α₁), whose Hessian is block diagonal. Constraints are Gx ≤ h."""
        n = len(self.y)
        parts = [np.triu(self.K), np.triu(self.K_priv), np.triu(self.K_priv), np.zeros((n, n))]
        P = sparse.block_diag(list(map(sparse.csc_matrix, parts)), "csc")
        q = np.r_[-self.y - self.epsilon, np.zeros(2 * n), np.full(n, 2 * self.epsilon)]
        rows = [[0, 0, 0, -1], [1, 0, 0, -1], [0, -1, 0, 1], [-1, 0, -1, 1]]
        rows += [[0, 0, 0, 1], [-1, 0, 0, 1]]
        G = sparse.kron(rows, sparse.eye(n), "csc")
        h = self.C * np.repeat([0, 0, 1, 1, self.kappa, self.kappa], n)
        return P, q, sparse.csc_matrix(np.kron(np.eye(3, 4), np.ones(n))), G, h


def with_piqp(dual: Dual) -> float:
    import piqp

    P, q, A, b, upper, constant = dual.dense()
    solver = piqp.DenseSolver()
    solver.setup(P.T, q, np.asfortranarray(A), b, x_l=np.zeros(len(q)), x_u=upper)
    solver.solve()
    return -solver.result.info.primal_obj - constant


def with_clarabel(dual: Dual) -> float:
    import clarabel

    P, q, A, G, h = dual.blocks()
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    settings.tol_gap_rel = 1e-6
    cones = [clarabel.ZeroConeT(3), clarabel.NonnegativeConeT(len(h))]
    constraints, limits = sparse.vstack([A, G], "csc"), np.r_[np.zeros(3), h]
    return -clarabel.DefaultSolver(P, q, constraints, limits, cones, settings).solve().obj_val


def with_cvxopt(dual: Dual) -> float:
    from cvxopt import matrix, solvers, spmatrix

    P, q, A, b, upper, constant = dual.dense()
    size, capped = len(q), np.flatnonzero(np.isfinite(upper))
    signs = np.r_[-np.ones(size), np.ones(len(capped))]
    G = spmatrix(signs.tolist(), range(len(signs)), [*range(size), *capped.tolist()])
    h = matrix(np.r_[np.zeros(size), upper[capped]])
    # Its test is relative to an objective that lacks the constant, so it has to be absolute.
    options = {"show_progress": False, "reltol": 0, "abstol": 1e-7 * dual.C * len(dual.y)}
    found = solvers.qp(matrix(P), matrix(q), G, h, matrix(A), matrix(b), options=options)
    return -found["primal objective"] - constant


SOLVERS = {"piqp": with_piqp, "clarabel": with_clarabel, "cvxopt": with_cvxopt}
