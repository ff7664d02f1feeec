"""One estimator that tunes every method and picks among them, all within its training rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import ClassifierTags, RegressorTags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.folds import Fold, FoldMaker
from privml_cli.algorithms.shared.indicators import commonest_codes, expanded, sources
from privml_cli.algorithms.shared.missing_values import (
    annotated_rows,
    has_label,
    validate_partly_labelled,
)
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged, moments
from privml_cli.algorithms.svplus.base import SupportVectorPlus
from privml_cli.algorithms.transfer.candidates import (
    Rows,
    Tuned,
    Tuner,
    answers,
    at_full_size,
    grown,
)

METHODS = ("ridge", "support-vectors", "distillation", "weighting")
PLAIN = "plain {}"  #: the name of a twin that competes with the methods
FOLDS = 3
FEWEST_ROWS = 2 * FOLDS
TUNING_TOL = 1e-2
TUNING_ROWS, CHECKING_ROWS, EXACT_ROWS, COMPONENTS = 900, 2000, 3000, 512
MOST_ROWS, MOST_CELLS, MOST_INDICATORS, MOST_PRIV_INDICATORS = 50_000, 16_000_000, 1000, 100


class PrivilegedSearch(PrivilegedMixin, BaseEstimator):
    """The least cross-validated error among KRR+, V-SVR+ or SVM+, distillation and PI weights.

    Each method is tuned by three folds of at most 900 labelled rows. Its penalties then grow with
    the rows that it is fitted on. From 1,800 labelled rows, it is fitted with and without that
    growth, and held-out rows choose and give its error. Over 3,000 rows the fits use 512 Nyström
    features, and at most 50,000 rows take part; fewer, if they have over 320 columns.

    Parameters
    ----------
    task : {"regression", "classification"}, default="regression"
        Classes are the numbers 0, 1, 2 and so on. Weighting is for regression only.
    methods : sequence of str, default=all four
        Among "ridge", "support-vectors", "distillation" and "weighting".
    privileged : bool, default=True
        With False each method's plain twin takes its place, and `X_priv` is not read.
    or_plain : bool, default=False
        Whether the twins compete too, as "plain ridge" and "plain support-vectors".
    priv_types : "auto" or list of str, default="auto"
        Goes to `VSVRPlus`, by position.
    emphasis : int, default=0
        That many last columns of X weigh as much as all others together, which suits an oracle.
    tol : float or "auto", default="auto"
        Of the support vector fits. "auto" tunes at 1e-2.
    random_state : int, RandomState or None, default=0
        Seeds the samples and the folds.

    Attributes
    ----------
    estimators_ : dict
        Each method's fitted estimator.
    errors_ : dict
        Each method's mean squared error, or share of wrong classes, on held-out rows.
    method_ : str
        The best method, which `predict` uses.
    n_rows_ : int
        How many rows the estimators were fitted on.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import PrivilegedSearch
    >>> rng = np.random.default_rng(0)
    >>> X, noise = rng.normal(size=(60, 3)), rng.normal(size=60)
    >>> search = PrivilegedSearch(methods=["ridge"]).fit(X, X[:, 0] + noise, X_priv=noise)
    >>> search.score(X, X[:, 0]) > 0.9
    True
    """

    def __init__(
        self,
        task: str = "regression",
        *,
        methods: Sequence[str] = METHODS,
        privileged: bool = True,
        or_plain: bool = False,
        priv_types: Any = "auto",
        emphasis: int = 0,
        tol: float | str = "auto",
        random_state: Any = 0,
    ) -> None:
        self.task, self.methods, self.privileged = task, methods, privileged
        self.or_plain, self.priv_types = or_plain, priv_types
        self.emphasis, self.tol, self.random_state = emphasis, tol, random_state

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        X_priv: Any = None,
        groups: Any = None,
        time: Any = None,
        categorical: Sequence[int] = (),
        priv_categorical: Sequence[int] = (),
    ) -> Self:
        """X may be unscaled and hold NaN, and so may y and `X_priv`.

        Held-out rows are whole `groups`, and with `time` later than those that train. The columns
        in `categorical` and `priv_categorical` hold the codes of categories, from 0.
        """
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        rows = self._checked(X, y, X_priv, groups, time)
        self.indicators_ = commonest_codes(rows.X, categorical, MOST_INDICATORS)
        priv_indicators = commonest_codes(
            rows.X_priv, priv_categorical if self.privileged else (), MOST_PRIV_INDICATORS
        )
        width = len(sources(rows.X.shape[1], self.indicators_))
        rows = _sample(rows, min(MOST_ROWS, max(MOST_CELLS // width, EXACT_ROWS)), rng)
        types = self._priv_types(rows.X_priv.shape[1], priv_indicators)
        self._learn_scale(rows.X)
        rows = replace(rows, X=self._scaled(rows.X), X_priv=expanded(rows.X_priv, priv_indicators))
        sample = _sample(rows, TUNING_ROWS, rng, each=True)
        folds = _usable(sample, _fold_maker(sample).folds(FOLDS, rng))
        tuner = Tuner(sample, folds, TUNING_TOL if self.tol == "auto" else float(self.tol))
        tuned = {name: search() for name, search in self._searches(tuner, types).items()}
        distinct = {id(found): found for found in tuned.values()}
        final = dict(
            zip(distinct, self._refitted(distinct.values(), sample, rows, rng), strict=True)
        )
        self.estimators_ = {name: final[id(found)].estimator for name, found in tuned.items()}
        self.errors_ = {name: final[id(found)].error for name, found in tuned.items()}
        self.method_, self.n_rows_ = min(self.errors_, key=self.errors_.__getitem__), len(rows.X)
        return self

    def predict(self, X: Any, method: str | None = None) -> np.ndarray:
        """By the best method, or by the one named."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False, ensure_all_finite="allow-nan")
        estimator, step = self.estimators_[method or self.method_], MOST_CELLS // len(self.mean_)
        blocks = (self._scaled(X[start : start + step]) for start in range(0, len(X), step))
        return np.concatenate([answers(estimator, block) for block in blocks])

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R², or for classes the accuracy."""
        metric = accuracy_score if self.task == "classification" else r2_score
        return float(metric(y, self.predict(X), sample_weight=sample_weight))

    def _scaled(self, X: np.ndarray) -> np.ndarray:
        X = expanded(X, getattr(self, "indicators_", {})) - self.mean_
        return np.nan_to_num(np.divide(X, self.scale_, out=X), copy=False)

    def _learn_scale(self, X: np.ndarray) -> None:
        """Each part's variances add up to its share of 1. A column's indicators count as one."""
        columns, source = X.shape[1], sources(X.shape[1], self.indicators_)
        self.mean_, deviation = moments(expanded(X, self.indicators_))
        sizes = [size for size in (columns - self.emphasis, self.emphasis) if size]
        if self.emphasis > sizes[0]:
            sizes = [columns]
        variances = np.bincount(source, deviation**2, columns)
        self.scale_ = np.sqrt(variances * len(sizes) * np.repeat(sizes, sizes))[source]

    def _checked(self, X: Any, y: Any, X_priv: Any, groups: Any, time: Any) -> Rows:
        if self.task not in ("regression", "classification"):
            raise ValueError(f"task must be regression or classification, not {self.task!r}.")
        X, y = validate_partly_labelled(self, X, y, allow_nan=True)
        X_priv = check_privileged(X_priv if self.privileged else y * 0, len(X), allow_nan=True)
        if (complete := np.sum(has_label(y) & annotated_rows(X_priv))) < FEWEST_ROWS:
            raise ValueError(
                f"The search needs {FEWEST_ROWS} rows with a label and PI; n_samples={complete}."
            )
        if self.task == "classification":
            if np.nanmin(y) < 0 or np.nanmax(y % 1):
                raise ValueError("The classes must be the numbers 0, 1, 2 and so on.")
            y = (y[:, None] == np.arange(np.nanmax(y) + 1)) + 0 * y[:, None]
        groups, time = (None if given is None else np.asarray(given) for given in (groups, time))
        return Rows(X, y, X_priv, groups, time)

    def _priv_types(self, columns: int, indicators: dict[int, np.ndarray]) -> Any:
        if isinstance(self.priv_types, str) or not indicators:
            return self.priv_types
        source = sources(columns, indicators)
        return ["binary" if column in indicators else self.priv_types[column] for column in source]

    def _searches(self, tuner: Tuner, priv_types: Any) -> dict[str, Callable[[], Tuned]]:
        support_vectors = partial(tuner.support_vectors_plus, priv_types)
        plus = tuner.ridge_plus, support_vectors, tuner.distillation, tuner.weighting
        twins = dict.fromkeys(METHODS, tuner.plain_ridge)
        twins["support-vectors"] = tuner.plain_support_vectors
        searches: dict[str, Any] = (
            dict(zip(METHODS, plus, strict=True)) if self.privileged else twins
        )
        if tuner.has_classes:
            del searches["weighting"]
        if tuner.has_one_class_in_a_fold:
            del searches["support-vectors"]
        chosen = {name: searches[name] for name in self.methods if name in searches}
        if not chosen or not set(self.methods) <= set(METHODS):
            raise ValueError(f"For {self.task}, methods must be among {', '.join(searches)}.")
        if not (self.or_plain and self.privileged):
            return chosen
        families = (name if name == "support-vectors" else "ridge" for name in chosen)
        return {PLAIN.format(name): twins[name] for name in families} | chosen

    def _refitted(
        self, tuned: Any, sample: Rows, rows: Rows, rng: np.random.Generator
    ) -> list[Tuned]:
        labelled, is_large = has_label(rows.y).sum(), len(rows.X) > EXACT_ROWS
        growth, checks, fitted = labelled / has_label(sample.y).sum(), [], []
        if labelled >= 2 * TUNING_ROWS:
            checks = _usable(
                rows, [_fold_maker(rows).holdout(min(0.25, CHECKING_ROWS / labelled), rng)]
            )
        for found in tuned:
            if is_large:
                ranks = [
                    name for name in found.estimator.get_params() if name.endswith("n_components")
                ]
                found.estimator.set_params(**dict.fromkeys(ranks, COMPONENTS))
            if checks:
                found = at_full_size(found, growth, rows, checks[0])
            else:
                found = replace(found, estimator=grown(found.estimator, growth))
            if isinstance(found.estimator, SupportVectorPlus):
                found.estimator.set_params(
                    tol="auto" if is_large and self.tol == "auto" else self.tol
                )
            data, extras = rows.arguments(found.estimator)
            fitted.append(replace(found, estimator=found.estimator.fit(*data, **extras)))
        return fitted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        if self.task == "classification":
            tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        else:
            tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags


def _sample(rows: Rows, most: int, rng: np.random.Generator, each: bool = False) -> Rows:
    """At most that many rows, the labelled first; or that many `each` with label and without.

    Where PI is scarce, some rows that have it are always among them.
    """
    order = rng.permutation(len(rows.X))
    known, annotated = has_label(rows.y)[order], annotated_rows(rows.X_priv)[order]
    labelled = order[known][:most]
    others = order[~known & annotated][: most if each else most - len(labelled)]
    surely = order[known & annotated][: 10 * FOLDS]
    return rows.take(np.unique(np.concatenate([surely, labelled, others])))


def _fold_maker(rows: Rows) -> FoldMaker:
    """Every fold gets each kind of row: with and without a label or PI, and of each class."""
    kinds, Y = 2 * has_label(rows.y) + annotated_rows(rows.X_priv), rows.y.reshape(len(rows.y), -1)
    has_groups = rows.groups is not None and len(np.unique(rows.groups[kinds == 3])) >= FOLDS
    strata = kinds * Y.shape[1] + Y.argmax(axis=1)
    return FoldMaker(len(kinds), rows.groups if has_groups else None, strata, rows.time)


def _usable(rows: Rows, folds: list[Fold]) -> list[Fold]:
    known = has_label(rows.y)
    complete = known & annotated_rows(rows.X_priv)
    usable = [f for f in folds if complete[f.train].sum() >= FOLDS and known[f.test].any()]
    if not usable:
        raise ValueError(
            "The rows with a label and PI lie in too few groups, or all come last in time."
        )
    return usable
