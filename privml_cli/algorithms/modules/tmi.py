"""Tensor-based module identification."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from privml_cli.algorithms.modules.chains import CoupledChains, Module


class TMI(CoupledChains, BaseEstimator):
    """The module around some start nodes in K networks A_k, from the fixed point of

        x = (1 - alpha) sum_k y_k A_k D_k^-1 x + alpha p,    y = (1 - beta) c / sum(c) + beta / K.

    p is uniform on the start nodes, and also takes what the walk loses at nodes without links.
    `contribution` chooses how a network is rated:

        lift        c_k = max(0, w'A_k w - (w'd_k)^2 / sum(d_k)) + 0.001 w'A_k w
        multirank   c_k = x'(A_k / sum_l A_l) x, dividing entry by entry
        equal       c_k = 1

    w is x off the start nodes, so lift is the weight of the links among the relevant nodes beyond
    what their degrees d_k give by chance. It is 0 for a network without a link at a start node or
    inside the module, which therefore gets the least share, beta / K.

    The module is the set of least conductance in sum_k y_k A_k along a ranking by x. This is a
    reconstruction from the abstract of Shen's thesis (2015).

    Parameters
    ----------
    alpha : float, default=0.3
        The chance that the walk returns to the start nodes.
    beta : float, default=0.1
        The part of the contributions that all networks share equally.
    contribution : {"lift", "multirank", "equal"}, default="lift"
        The rating c.
    max_size : int, default=100
        The most nodes that a module may have.
    tol : float, default=1e-8
        The chains stop when x and y each move by less, in the sum of their entries.
    max_iter : int, default=1000
        The most steps.

    Attributes
    ----------
    networks_ : list of sparse matrices
        The networks without loops, each with a mean link weight of 1.
    degrees_ : ndarray of shape (n_networks, n_nodes)
        Their degrees.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import TMI
    >>> teams = np.kron(np.eye(3), np.ones((4, 4)))  # three teams of four
    >>> strangers = np.roll(np.eye(12), 6, axis=0)  # pairs from different teams
    >>> module = TMI().fit([teams, strangers]).find(0)
    >>> sorted(module.members.tolist()), module.contributions.round(2).tolist()
    ([0, 1, 2, 3], [0.95, 0.05])
    """

    def find(self, start: int | Sequence[int] | np.ndarray) -> Module:
        """The module around the node, or nodes, at these positions."""
        check_is_fitted(self)
        module = super().find(start)
        if not module.settled:
            message = f"TMI did not settle in {self.max_iter} steps. Raise max_iter or beta."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return module
