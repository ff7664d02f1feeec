"""One estimator that tunes every method and picks among them, all within its training rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.missing_values import (
    annotated_rows,
    has_label,
    validate_partly_labelled,
)
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged, moments
from privml_cli.algorithms.svplus.base import SupportVectorPlus
from privml_cli.algorithms.transfer.candidates import FOLDS, Rows, Tuned, Tuner, answers

METHODS = ("ridge", "support-vectors", "distillation", "weighting")
FEWEST_ROWS = 2 * FOLDS
TUNING_TOL = 1e-2
TUNING_ROWS, TUNING_UNLABELLED, EXACT_ROWS, COMPONENTS = 900, 900, 3000, 512


class PrivilegedSearch(PrivilegedMixin, BaseEstimator):
    """The best of KRR+, V-SVR+ or SVM+, distillation and PI-derived weights, each tuned.

    `methods` narrows the choice. With `privileged=False` each method's plain twin takes its place,
    and `X_priv` is not read. `task` is "regression" or "classification"; classes are the numbers
    0, 1, 2 and so on, and weighting is for regression only. X may be unscaled and hold NaN, and so
    may y and `X_priv`. `priv_types` goes to `VSVRPlus`, by position. The last `emphasis` columns
    of X weigh as much as all others together, which suits an oracle's PI.

    Tuning is three-fold cross-validation that keeps `groups` together, on at most 900 labelled
    rows. `tol` is that of the support vector fits; "auto" tunes at 1e-2. Over 3,000 rows the final
    fits use Nyström features and their default `tol`. `estimators_` holds each method's fitted
    estimator, `errors_` its cross-validated error, and `method_` names the best.
    """

    def __init__(
        self,
        task: str = "regression",
        *,
        methods: Sequence[str] = METHODS,
        privileged: bool = True,
        priv_types: Any = "auto",
        emphasis: int = 0,
        tol: float | str = "auto",
        random_state: Any = 0,
    ) -> None:
        self.task, self.methods, self.privileged = task, methods, privileged
        self.priv_types = priv_types
        self.emphasis, self.tol, self.random_state = emphasis, tol, random_state

    def fit(self, X: Any, y: Any, *, X_priv: Any = None, groups: Any = None) -> Self:
        rows, rng = self._rows(X, y, X_priv), check_random_state(self.random_state)
        sample = _sample(rows, rng)
        units = None if groups is None else np.asarray(groups)[sample]
        tol = TUNING_TOL if self.tol == "auto" else float(self.tol)
        tuner = Tuner(rows.take(sample), _folds(rows.take(sample), units, rng), tol)
        tuned = {name: search() for name, search in self._searches(tuner).items()}
        distinct = {id(found): found for found in tuned.values()}
        fitted = {key: self._refitted(found.estimator, rows) for key, found in distinct.items()}
        self.estimators_ = {name: fitted[id(found)] for name, found in tuned.items()}
        self.errors_ = {name: found.error for name, found in tuned.items()}
        self.method_ = min(self.errors_, key=self.errors_.__getitem__)
        return self

    def predict(self, X: Any, method: str | None = None) -> np.ndarray:
        """By the best method, or by the one named."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False, ensure_all_finite="allow-nan")
        return answers(self.estimators_[method or self.method_], self._scaled(X))

    def _scaled(self, X: np.ndarray) -> np.ndarray:
        return np.nan_to_num((X - self.mean_) / self.scale_, copy=False)

    def _rows(self, X: Any, y: Any, X_priv: Any) -> Rows:
        if self.task not in ("regression", "classification"):
            raise ValueError(f"task must be regression or classification, not {self.task!r}.")
        X, y = validate_partly_labelled(self, X, y, allow_nan=True)
        self.mean_, deviation = moments(X)
        # Each part's variances add up to its share of 1.
        sizes = [size for size in (X.shape[1] - self.emphasis, self.emphasis) if size]
        if self.emphasis > sizes[0]:
            sizes = [X.shape[1]]
        self.scale_ = deviation * np.sqrt(len(sizes) * np.repeat(sizes, sizes))
        X_priv = check_privileged(X_priv if self.privileged else y * 0, len(X), allow_nan=True)
        if np.sum(has_label(y) & annotated_rows(X_priv)) < FEWEST_ROWS:
            raise ValueError(f"The search needs {FEWEST_ROWS} rows with a label and PI.")
        if self.task == "classification":
            if np.nanmin(y) < 0 or np.nanmax(y % 1):
                raise ValueError("The classes must be the numbers 0, 1, 2 and so on.")
            y = (y[:, None] == np.arange(np.nanmax(y) + 1)) + 0 * y[:, None]
        return Rows(self._scaled(X), y, X_priv)

    def _searches(self, tuner: Tuner) -> dict[str, Callable[[], Tuned]]:
        support_vectors = partial(tuner.support_vectors_plus, self.priv_types)
        plus = tuner.ridge_plus, support_vectors, tuner.distillation, tuner.weighting
        searches: dict[str, Any] = dict(zip(METHODS, plus, strict=True))
        if not self.privileged:
            searches = dict.fromkeys(METHODS, lambda: tuner.ridge)
            searches["support-vectors"] = tuner.plain_support_vectors
        if tuner.has_classes:
            del searches["weighting"]
        if tuner.has_one_class_in_a_fold:
            del searches["support-vectors"]
        chosen = {name: searches[name] for name in self.methods if name in searches}
        if not chosen or not set(self.methods) <= set(METHODS):
            raise ValueError(f"For {self.task}, methods must be among {', '.join(searches)}.")
        return chosen

    def _refitted(self, estimator: Any, rows: Rows) -> Any:
        if is_large := len(rows.X) > EXACT_ROWS:
            ranks = [name for name in estimator.get_params() if name.endswith("n_components")]
            estimator.set_params(**dict.fromkeys(ranks, COMPONENTS))
        if isinstance(estimator, SupportVectorPlus):
            estimator.set_params(tol="auto" if is_large else self.tol)
        data, extras = rows.arguments(estimator)
        return estimator.fit(*data, **extras)


def _sample(rows: Rows, rng: np.random.RandomState) -> np.ndarray:
    """The rows to tune on. Where PI is scarce, some rows that have it are always among them."""
    order = rng.permutation(len(rows.X))
    known, annotated = has_label(rows.y)[order], annotated_rows(rows.X_priv)[order]
    surely = order[known & annotated][: 10 * FOLDS]
    parts = [surely, order[known][:TUNING_ROWS], order[~known & annotated][:TUNING_UNLABELLED]]
    return np.unique(np.concatenate(parts))


def _folds(rows: Rows, groups: Any, rng: np.random.RandomState) -> np.ndarray:
    """Deals out the groups, or else the rows by class, so that every fold gets each kind of row."""
    kinds = 2 * has_label(rows.y) + annotated_rows(rows.X_priv)
    if groups is not None and len(np.unique(groups[kinds == 3])) >= FOLDS:
        names, index = np.unique(groups, return_inverse=True)
        np.maximum.at(best := np.zeros(len(names)), index, kinds)
        return np.lexsort((rng.permutation(len(names)), best)).argsort()[index] % FOLDS
    classes = rows.y.reshape(len(kinds), -1).argmax(axis=1)
    return np.lexsort((rng.permutation(len(kinds)), classes, kinds)).argsort() % FOLDS
