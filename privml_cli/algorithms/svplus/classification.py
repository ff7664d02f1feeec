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
    sum and `gap_` the widest.

    Parameters
    ----------
    C : float, default=1.0
        The cost of a slack.
    kappa : float, default=3.0
        What a miss beyond the slack function costs, over C. From 1 to inf.
    kernel, kernel_priv : {"rbf", "linear", "poly"}, default="rbf"
        The kernels on X and on the PI. Scale X yourself.
    gamma, gamma_priv : float or "scale", default="scale"
        Their coefficients, as in scikit-learn's SVR.
    reg_priv : float, default=1.0
        The penalty on the slack functions. The smaller, the nearer the fit is to the plain one.
    standardize_priv : bool, default=True
        Give each column of the PI mean 0 and deviation 1 first.
    degree : int, default=3
        The degree of a "poly" kernel.
    coef0 : float, default=1.0
        Its constant.
    n_components : int, optional
        Fit on this many Nyström features in place of kernel matrices.
    tol : float or "auto", default="auto"
        The relative duality gap to reach; 1e-2 is enough to compare settings. "auto" is 1e-6. On
        Nyström features, or over 10,000 rows with a linear kernel, it is rows / 10⁶, kept between
        0.001 and 0.1.
    max_iter : int, default=2000
        The most ADMM steps. A fit that then misses `tol` warns.
    random_state : int, RandomState or None, default=0
        Draws the Nyström rows.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    support_vectors_ : ndarray of shape (points, features)
    dual_coef_ : ndarray of shape (classes, or 1 for two, points)
    intercept_ : ndarray of shape (classes, or 1 for two,)
        f(x) = dual_coef_ @ kernel(support_vectors_, x) + intercept_.
    gamma_ : float
        The coefficient of the kernel on X.
    objective_ : float
        The value of the objective above.
    gap_ : float
        A certified bound on its relative distance from the minimum.
    n_iter_ : int
        ADMM's steps.

    Examples
    --------
    The PI tells how far each training row is from the true boundary.

    >>> import numpy as np
    >>> from privml_cli.algorithms import SVMPlus
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(100, 2))
    >>> distance = X[:, 0] + X[:, 1]
    >>> y = np.where(distance + rng.normal(0, 0.5, 100) > 0, "yes", "no")
    >>> SVMPlus().fit(X, y, X_priv=abs(distance)).predict([[1, 1], [-1, -1]]).tolist()
    ['yes', 'no']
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
