"""The ordinal multi-label model as a generic quadratic programme: a peer and a test oracle."""

import numpy as np
import piqp
from scipy import sparse


def qp_objective(X, Y, importance, C, epsilon, power, C_order, margin) -> float:
    """The least objective, by PIQP. The variables are W, b, the tubes' slacks and the pairs'."""
    (n, d), classes = X.shape, Y.shape[1]
    known = ~np.isnan(Y.ravel())
    eye = sparse.eye_array
    scores = sparse.kron(np.column_stack([X, np.ones(n)]), eye(classes), format="csr")
    photo, first, second = np.nonzero(importance[:, :, None] > importance[:, None, :])
    leads = scores[photo * classes + first] - scores[photo * classes + second]
    scores, targets = scores[known], 2 * Y.ravel()[known] - 1
    tubes, pairs = len(targets), len(photo)
    G = sparse.block_array(
        [[scores, -eye(tubes), None], [-scores, -eye(tubes), None], [-leads, None, -eye(pairs)]],
        format="csc",
    )
    h = np.concatenate([epsilon + targets, epsilon - targets, np.full(pairs, -margin)])
    sizes = [d * classes, classes, tubes, pairs]
    P = sparse.diags_array(np.repeat([1.0, 0, 2 * C * (power == 2), 0], sizes), format="csc")
    c = np.repeat([0.0, 0, C * (power == 1), C_order], sizes)
    solver = piqp.SparseSolver()
    solver.settings.eps_abs = solver.settings.eps_duality_gap_abs = 1e-7
    solver.settings.eps_rel = solver.settings.eps_duality_gap_rel = 1e-7
    lower = np.repeat([-np.inf, -np.inf, 0, 0], sizes)
    solver.setup(P=sparse.csc_matrix(P), c=c, G=sparse.csc_matrix(G), h_u=h, x_l=lower)
    if solver.solve() != piqp.PIQP_SOLVED:
        raise RuntimeError("PIQP did not converge.")
    return float(solver.result.info.primal_obj)
