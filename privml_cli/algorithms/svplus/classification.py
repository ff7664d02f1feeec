"""SVM+."""

from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from privml_cli.algorithms.shared.privileged import check_privileged
from privml_cli.algorithms.svplus.base import SupportVectorPlus, Workspace
from privml_cli.algorithms.svplus.problem import Hinges, Problem
from privml_cli.algorithms.svplus.terms import margin_hinges


class SVMPlus(ClassifierMixin, SupportVectorPlus):
    """A support vector classifier whose slack is a function of privileged information z.

        min  ‖f‖²/2 + reg_priv ‖ξ‖²/2 + C Σ_i ξ(z_i) + kappa C Σ_i ζ_i
        with y_i f(x_i) ≥ 1 − ξ(z_i) − ζ_i,   ξ(z_i) ≥ 0,   ζ ≥ 0,   y_i = ±1

    kappa = inf is the SVM+ of Vapnik and Vashist (2009), and kappa = 1 the plain SVM. With more
    than two classes each is fitted against the rest, on shared factors; `objective_` is then the
    sum and `gap_` the widest. The parameters are those of `SVRPlus`.
    """

    def __init__(
        self,
        C: float = 1.0,
        kappa: float = 3.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        kernel_priv: str = "rbf",
        gamma_priv: float | str = "scale",
        reg_priv: float = 1.0,
        *,
        standardize_priv: bool = True,
        degree: int = 3,
        coef0: float = 1.0,
        n_components: int | None = None,
        tol: float | str = "auto",
        max_iter: int = 2000,
        random_state: Any = 0,
    ) -> None:
        self.C, self.kappa, self.reg_priv = C, kappa, reg_priv
        self.kernel, self.gamma, self.degree, self.coef0 = kernel, gamma, degree, coef0
        self.kernel_priv, self.gamma_priv, self.n_components = kernel_priv, gamma_priv, n_components
        self.standardize_priv = standardize_priv
        self.tol, self.max_iter, self.random_state = tol, max_iter, random_state

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for each class; with two classes, only the second's."""
        scores = self._decide(X)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        scores = self.decision_function(X)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]

    def _workspace(self, X: Any, y: Any, X_priv: Any) -> Workspace:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("SVMPlus needs at least two classes, and y has one class.")
        X_priv = check_privileged(X_priv, len(X), allow_nan=True)
        return Workspace.of(X, codes, X_priv, slice(None), self.standardize_priv)

    def _fit(self, work: Workspace) -> None:
        C = 1.0 if self.C == "scale" else self.C
        blocks = self._blocks(work, C, slacks=1)
        annotated = work.annotated if len(blocks) > 1 else work.annotated[:0]
        solutions = []
        for code in range(len(self.classes_)) if len(self.classes_) > 2 else [1]:
            sign = np.where(work.y == code, 1.0, -1.0)
            hinges = margin_hinges([(sign, np.ones(len(sign)))], annotated, C, self.kappa)
            solutions.append(
                self._solve(work, Problem(blocks, Hinges.joined(hinges)), C, sign, code)
            )
        self._keep(work, solutions)
