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

        lift        c_k = max(0, w'A_k w sum(d_k) / (w'd_k)^2 - 1), with w = x off the start nodes
        multirank   c_k = x'(A_k / sum_l A_l) x, dividing entry by entry
        equal       c_k = 1

    The module is the set of least conductance in sum_k y_k A_k along a ranking by x, with at most
    `max_size` nodes. This is a reconstruction from the abstract of Shen's thesis (2015).
    """

    def find(self, start: int | Sequence[int] | np.ndarray) -> Module:
        """The module around the node, or nodes, at these positions."""
        check_is_fitted(self)
        module = super().find(start)
        if not module.settled:
            message = f"TMI did not settle in {self.max_iter} steps. Raise max_iter or beta."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return module
