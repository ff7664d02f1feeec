"""SVR+ and V-SVR+."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import validate_data

from privml_cli.algorithms.shared.missing_values import validate_partly_labelled
from privml_cli.algorithms.shared.privileged import check_privileged, moments
from privml_cli.algorithms.svplus import terms
from privml_cli.algorithms.svplus.base import SupportVectorPlus, Workspace
from privml_cli.algorithms.svplus.kernel_model import check_number
from privml_cli.algorithms.svplus.problem import Hinges, Problem

PRIV_TYPES = ("continuous", "ordinal", "binary")


class SVRPlus(RegressorMixin, SupportVectorPlus):
    """Support vector regression whose slacks are functions of privileged information (PI) z.

        min  ‖f‖²/2 + Σ_k [reg_priv ‖ξ_k‖²/2 + C Σ_i ξ_k(z_i) + kappa C Σ_i ζ_ki]
        with y_i − f(x_i) ≤ epsilon + ξ_1(z_i) + ζ_1i,   f(x_i) − y_i ≤ epsilon + ξ_2(z_i) + ζ_2i,
             ξ_k(z_i) ≥ 0,   ζ ≥ 0

    f and the ξ_k have free intercepts. kappa = inf is the SVR+ of Vapnik and Vashist (2009), and
    kappa = 1 is plain SVR. `predict` needs no PI.

    Parameters
    ----------
    C : float or "scale", default="scale"
        The cost of a slack, in the target's unit. "scale" is the target's deviation.
    epsilon : float or "scale", default="scale"
        The tube's half-width. "scale" is a tenth of the target's deviation.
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
    support_vectors_ : ndarray of shape (points, features)
    dual_coef_ : ndarray of shape (1, points)
    intercept_ : ndarray of shape (1,)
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
    The PI reads the noise in the labels, so f comes nearer to the clean target than SVR does.

    >>> import numpy as np
    >>> from privml_cli.algorithms import SVRPlus
    >>> rng = np.random.default_rng(0)
    >>> X, noise = rng.normal(size=(100, 2)), rng.normal(size=100)
    >>> clean = np.sin(X[:, 0]) + X[:, 1]
    >>> model = SVRPlus().fit(X, clean + noise, X_priv=noise)
    >>> plain = SVRPlus(kappa=1).fit(X, clean + noise, X_priv=noise)
    >>> model.score(X, clean) > plain.score(X, clean), bool(model.gap_ <= 1e-6)
    (True, True)
    """

    def __init__(
        self,
        C: float | str = "scale",
        epsilon: float | str = "scale",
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
        self.C, self.epsilon, self.kappa, self.reg_priv = C, epsilon, kappa, reg_priv
        self.kernel, self.gamma, self.degree, self.coef0 = kernel, gamma, degree, coef0
        self.kernel_priv, self.gamma_priv, self.n_components = kernel_priv, gamma_priv, n_components
        self.standardize_priv = standardize_priv
        self.tol, self.max_iter, self.random_state = tol, max_iter, random_state

    def predict(self, X: Any) -> np.ndarray:
        return self._decide(X)[:, 0]

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_number(self, "epsilon", "scale", may_be_zero=True)

    def _workspace(self, X: Any, y: Any, X_priv: Any) -> Workspace:
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        X_priv = check_privileged(X_priv, len(X), allow_nan=True)
        return Workspace.of(X, y.astype(np.float64), X_priv, slice(None), self.standardize_priv)

    def _fit(self, work: Workspace) -> None:
        # The problem is solved for the standardised target, and scales back exactly.
        (mean,), (unit,) = moments(work.y[:, None])
        y = (work.y - mean) / unit
        C = 1.0 if self.C == "scale" else self.C / unit
        epsilon = 0.1 if self.epsilon == "scale" else self.epsilon / unit
        blocks = self._blocks(work, C, slacks=2)
        annotated = work.annotated if len(blocks) > 1 else work.annotated[:0]
        tube = terms.margin_hinges([(1, y - epsilon), (-1, -y - epsilon)], annotated, C, self.kappa)
        problem = Problem(blocks, Hinges.joined(self._other_hinges(work, y, C) + tube))
        self._keep(work, [self._solve(work, problem, C, np.nan_to_num(y))])
        self.dual_coef_, self.intercept_ = unit * self.dual_coef_, mean + unit * self.intercept_
        self.objective_ *= float(unit) ** 2

    def _other_hinges(self, work: Workspace, y: np.ndarray, C: float) -> list[Hinges]:
        return []


class VSVRPlus(SVRPlus):
    """SVR+ with continuous, ordinal and binary PI, reconstructed from the abstract of Shu et al.

    The continuous columns feed the slack functions of `SVRPlus`. To its objective, each ordinal
    column adds a ranking loss over about 3n random pairs P of rows with different grades,

        ordinal_weight C n/|P| Σ_P max(0, ordinal_margin·s·(q_i − q_j) − (f(x_i) − f(x_j))),

    where q is a grade's normal score, s the slope of y on q, and s·(q_i − q_j) > 0. Each binary
    column adds, with π_i the chance that y is above its median τ given the row's attribute,

        binary_weight C Σ_i |2π_i − 1| max(0, binary_margin·sd(y) − sign(2π_i − 1)(f(x_i) − τ)).

    Rows with NaN in y still take part through their ordinal and binary PI.

    Parameters
    ----------
    C : float or "scale", default="scale"
        The cost of a slack, in the target's unit. "scale" is the target's deviation.
    epsilon : float or "scale", default="scale"
        The tube's half-width. "scale" is a tenth of the target's deviation.
    kappa : float, default=3.0
        What a miss beyond the slack function costs, over C. From 1 to inf.
    kernel, kernel_priv : {"rbf", "linear", "poly"}, default="rbf"
        The kernels on X and on the PI. Scale X yourself.
    gamma, gamma_priv : float or "scale", default="scale"
        Their coefficients, as in scikit-learn's SVR.
    reg_priv : float, default=1.0
        The penalty on the slack functions. The smaller, the nearer the fit is to the plain one.
    priv_types : str, sequence of str or mapping, default="auto"
        "continuous", "ordinal" or "binary": for all columns, one a column, or by column name or
        position with the rest continuous. "auto" takes two distinct values for binary, and up to
        ten whole numbers for ordinal.
    ordinal_weight, ordinal_margin : float, default=0.5
        The ranking loss's cost over C, and the share of the expected difference that it asks for.
    binary_weight : float, default=0.5
        The binary loss's cost over C.
    binary_margin : float, default=0.1
        Its margin over the target's deviation.
    binary_prior : array-like of shape (binary columns, 2), optional
        π for the low and the high value of each binary column. By default the labels give it.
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
        Draws the Nyström rows and the pairs.

    Attributes
    ----------
    priv_types_ : list of str
        The type of each column of the PI.
    support_vectors_ : ndarray of shape (points, features)
    dual_coef_ : ndarray of shape (1, points)
    intercept_ : ndarray of shape (1,)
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
    >>> import numpy as np
    >>> from privml_cli.algorithms import VSVRPlus
    >>> rng = np.random.default_rng(0)
    >>> X, noise = rng.normal(size=(100, 2)), rng.normal(size=100)
    >>> clean = np.sin(X[:, 0]) + X[:, 1]
    >>> Z = np.column_stack([noise, clean.round(), clean > 0])
    >>> VSVRPlus().fit(X, clean + noise, X_priv=Z).priv_types_
    ['continuous', 'ordinal', 'binary']
    """

    def __init__(
        self,
        C: float | str = "scale",
        epsilon: float | str = "scale",
        kappa: float = 3.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        kernel_priv: str = "rbf",
        gamma_priv: float | str = "scale",
        reg_priv: float = 1.0,
        *,
        priv_types: str | Sequence[str] | Mapping[Any, str] = "auto",
        ordinal_weight: float = 0.5,
        ordinal_margin: float = 0.5,
        binary_weight: float = 0.5,
        binary_margin: float = 0.1,
        binary_prior: Any = None,
        standardize_priv: bool = True,
        degree: int = 3,
        coef0: float = 1.0,
        n_components: int | None = None,
        tol: float | str = "auto",
        max_iter: int = 2000,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            C, epsilon, kappa, kernel, gamma, kernel_priv, gamma_priv, reg_priv, degree=degree,
            coef0=coef0, n_components=n_components, tol=tol, max_iter=max_iter,
            standardize_priv=standardize_priv, random_state=random_state,
        )  # fmt: skip
        self.priv_types, self.binary_prior = priv_types, binary_prior
        self.ordinal_weight, self.ordinal_margin = ordinal_weight, ordinal_margin
        self.binary_weight, self.binary_margin = binary_weight, binary_margin

    def _check_parameters(self) -> None:
        super()._check_parameters()
        for name in ("ordinal_weight", "ordinal_margin", "binary_weight", "binary_margin"):
            check_number(self, name, may_be_zero=True)

    def _workspace(self, X: Any, y: Any, X_priv: Any) -> Workspace:
        names = list(getattr(X_priv, "columns", []))
        X, y = validate_partly_labelled(self, X, y)
        X_priv = check_privileged(X_priv, len(X), allow_nan=True)
        self.priv_types_ = column_types(self.priv_types, X_priv, names)
        is_continuous = np.array(self.priv_types_) == "continuous"
        used = ~np.isnan(y) | ~np.isnan(X_priv[:, ~is_continuous]).all(axis=1)
        if not used.all():
            X, y, X_priv = X[used], y[used], X_priv[used]
        return Workspace.of(X, y, X_priv, is_continuous, self.standardize_priv)

    def _other_hinges(self, work: Workspace, y: np.ndarray, C: float) -> list[Hinges]:
        types, rng, hinges = np.array(self.priv_types_), check_random_state(self.random_state), []
        for grades in work.X_priv.T[(types == "ordinal") & (self.ordinal_weight > 0)]:
            cost = self.ordinal_weight * C
            hinges += terms.ordinal_hinges(grades, y, cost, self.ordinal_margin, rng)
        if "binary" in types and self.binary_weight:
            attributes = np.column_stack([_as_bits(z) for z in work.X_priv.T[types == "binary"]])
            chances, cost = self._chances(attributes, y), self.binary_weight * C
            median = float(np.nanmedian(y))
            hinges += terms.binary_hinges(attributes, chances, median, cost, self.binary_margin)
        return hinges

    def _chances(self, attributes: np.ndarray, y: np.ndarray) -> np.ndarray:
        if self.binary_prior is None:
            return np.array([terms.chance_of_high(attribute, y) for attribute in attributes.T])
        prior = np.asarray(self.binary_prior, float)
        if prior.shape != (attributes.shape[1], 2) or not ((prior >= 0) & (prior <= 1)).all():
            raise ValueError(
                f"binary_prior needs a pair of probabilities for each of the "
                f"{attributes.shape[1]} binary columns."
            )
        return prior


def column_types(declared: Any, X_priv: np.ndarray, names: Sequence[Any] = ()) -> list[str]:
    """The type of each column, as `priv_types` declares it."""
    count = X_priv.shape[1]
    if isinstance(declared, Mapping):
        position = {**{i: i for i in range(count)}, **{name: i for i, name in enumerate(names)}}
        if unknown := [key for key in declared if key not in position]:
            raise ValueError(f"priv_types names {unknown[0]!r}, which is no column of X_priv.")
        by_position = {position[key]: kind for key, kind in declared.items()}
        declared = [by_position.get(i, "continuous") for i in range(count)]
    types = [declared] * count if isinstance(declared, str) else list(declared)
    if len(types) != count or not set(types) <= {*PRIV_TYPES, "auto"}:
        raise ValueError(
            f"priv_types must give one of {', '.join(PRIV_TYPES)} for each of the {count} "
            f"columns of X_priv, not {declared!r}."
        )
    for i, column in enumerate(X_priv.T):
        if types[i] not in ("auto", "binary"):
            continue
        levels = np.unique(column[~np.isnan(column)])
        if types[i] == "auto":
            is_grade = len(levels) <= 10 and (levels == np.round(levels)).all()
            types[i] = "binary" if len(levels) <= 2 else "ordinal" if is_grade else "continuous"
        elif len(levels) > 2:
            raise ValueError(
                f"Column {i} of X_priv is declared binary but has {len(levels)} values."
            )
    return types


def _as_bits(column: np.ndarray) -> np.ndarray:
    """0 for the lower of two values and 1 for the higher. A lone value is high if positive."""
    levels = np.unique(column[~np.isnan(column)])
    return np.where(np.isnan(column), np.nan, column > (levels[0] if len(levels) == 2 else 0))
