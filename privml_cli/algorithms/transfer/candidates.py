"""Tunes each method, and its plain twin, by cross-validation within some training rows.

Plain kernel ridge regression first finds the kernel and the rough strength of regularisation. Every
method then searches around that point, so none is ahead of its twin on what they have in common.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from privml_cli.algorithms.shared.folds import Fold
from privml_cli.algorithms.shared.kernels import Kernel
from privml_cli.algorithms.shared.missing_values import has_label
from privml_cli.algorithms.shared.tuning import Attempt, tune
from privml_cli.algorithms.svplus.classification import SVMPlus
from privml_cli.algorithms.svplus.kernel_model import KernelModel
from privml_cli.algorithms.svplus.regression import VSVRPlus, column_types
from privml_cli.algorithms.transfer.distillation import DistilledRegressor, teacher_inputs
from privml_cli.algorithms.transfer.ridge import KRR, KRRPlus
from privml_cli.algorithms.transfer.weighting import PrivilegedWeighting

#: For features whose variances add up to 1.
KERNELS: list[dict[str, Any]] = [
    {"kernel": "linear"},
    *({"gamma": gamma} for gamma in (0.1, 0.4, 1.6)),
]
ALPHAS = [10.0, 1.0, 0.1, 1e-2, 1e-3, 1e-4]
CLOSE = 1.05  #: a ratio of losses
TIED = 0.005  #: of settings within this share of the least loss the first, the mildest, wins
MOSTLY_LABELLED = 0.7
MOST_RANKED_COLUMNS = 8


@dataclass(frozen=True)
class Rows:
    """`y` holds numbers, or one row of indicators for each class; NaN means no label."""

    X: np.ndarray
    y: np.ndarray
    X_priv: np.ndarray
    groups: np.ndarray | None = None
    time: np.ndarray | None = None

    def take(self, rows: np.ndarray) -> "Rows":
        return replace(self, **{k: v[rows] for k, v in vars(self).items() if v is not None})

    def arguments(self, estimator: Any) -> tuple[tuple, dict[str, Any]]:
        """What `estimator.fit` can use of the rows."""
        can_use_all = isinstance(estimator, DistilledRegressor | VSVRPlus)
        rows = self if can_use_all else self.take(has_label(self.y))
        y = rows.y.argmax(axis=1) if is_classifier(estimator) else rows.y
        return (rows.X, y), {} if isinstance(estimator, KRR) else {"X_priv": rows.X_priv}


@dataclass(frozen=True)
class Tuned:
    """An unfitted estimator and its cross-validated losses.

    `error` is the mean squared error, or the share of wrong classes. `loss` is the squared error
    wherever there is one, which makes for a steadier choice.
    """

    estimator: Any
    loss: float
    error: float


def answers(estimator: Any, X: np.ndarray) -> np.ndarray:
    """Predicted numbers, or the positions of the predicted classes."""
    predicted = estimator.predict(X)
    return predicted.argmax(axis=1) if predicted.ndim == 2 else predicted


class Tuner:
    """`tol` is that of the support vector fits."""

    def __init__(self, rows: Rows, folds: list[Fold], tol: float) -> None:
        self.rows, self.folds, self.known = rows, folds, has_label(rows.y)
        self.tol = tol
        self.has_classes = rows.y.ndim == 2

    @cached_property
    def _rough(self) -> list[Tuned]:
        """The best plain ridge regression, and that with another kernel if it comes close."""
        best = [self._best(KRR(**kernel), _grid(alpha=ALPHAS)) for kernel in KERNELS]
        first, second, *_ = sorted(best, key=lambda tuned: tuned.loss)
        return [first, second] if second.loss < CLOSE * first.loss else [first]

    @cached_property
    def ridge(self) -> Tuned:
        def refined(rough: KRR) -> Tuned:
            return self._best(rough, _grid(alpha=rough.alpha * np.array([3, 1, 1 / 3])))

        return min((refined(t.estimator) for t in self._rough), key=lambda tuned: tuned.loss)

    def plain_ridge(self) -> Tuned:
        return self.ridge

    def ridge_plus(self) -> Tuned:
        columns, found = self.rows.X_priv.shape[1], []
        # The more of the noise a correction takes up, the less regularisation is needed.
        corrections = [
            ({"kernel_priv": "linear", "reg_priv": columns * len(self.rows.X)}, [2, 0.5]),
            ({"kernel_priv": "linear", "reg_priv": columns}, [2, 0.5, 0.1, 0.02]),
            ({"gamma_priv": 0.3 / columns, "reg_priv": 0.3}, [1, 0.2, 0.04]),
        ]
        for rough in (tuned.estimator for tuned in self._rough):
            settings = [
                correction | {"alpha": factor * rough.alpha}
                for correction, factors in corrections
                for factor in factors
            ]
            found.append(self._best(KRRPlus(**_kernel_of(rough)), settings))
        return min(found, key=lambda tuned: tuned.loss)

    def distillation(self) -> Tuned:
        plain = self.ridge.estimator
        settings: list[dict[str, Any]] = []
        for share in (0.5, 1.0):
            taught = replace(self.rows, X=teacher_inputs(self.rows.X, self.rows.X_priv, share))
            teacher = (
                Tuner(taught, self.folds, self.tol)._best(plain, _grid(alpha=ALPHAS[:-1])).estimator
            )
            if not settings:
                lessons = self._lessons(teacher, taught)
            settings += [lesson | {"teacher": teacher, "priv_share": share} for lesson in lessons]
        return self._best(DistilledRegressor(), settings)

    def _lessons(self, teacher: KRR, taught: Rows) -> list[dict[str, Any]]:
        """The students and degrees of imitation to try."""
        plain, known = self.ridge.estimator, self.known
        if known.mean() > MOSTLY_LABELLED:
            keen = clone(plain).set_params(alpha=plain.alpha / 10)
            pairs = [(plain, 0.4), (plain, 0.9), (keen, 0.9)]
            return [{"student": student, "imitation": imitation} for student, imitation in pairs]
        # A few labels say little about how to fit many rows, so the teacher's labels decide.
        y = self.rows.y.copy()
        y[~known] = clone(teacher).fit(taught.X[known], y[known]).predict(taught.X[~known])
        return [{"student": Tuner(replace(self.rows, y=y), self.folds, self.tol).ridge.estimator}]

    @property
    def has_one_class_in_a_fold(self) -> bool:
        """Then no margin can be fitted."""
        rests = (self.known & fold.train for fold in self.folds)
        return self.has_classes and any(self.rows.y[r].any(axis=0).sum() < 2 for r in rests)

    def weighting(self) -> Tuned:
        return self._best(PrivilegedWeighting(self.ridge.estimator), _grid(power=[1.5]))

    def plain_support_vectors(self) -> Tuned:
        settings = _grid(C=self._costs([0.1, 0.3, 1, 3, 10]))
        if not self.has_classes:
            tubes = _grid(epsilon=np.sqrt(self.ridge.loss) * np.array([0.2, 0.8]))
            settings = [a | b for a, b in product(settings, tubes)]
        return self._best(self._support_vectors(kappa=1), settings)

    def support_vectors_plus(self, priv_types: Any) -> Tuned:
        columns = self.rows.X_priv.shape[1]
        uses: list[dict[str, Any]] = _grid(reg_priv=[30.0, 0.3])
        shared: dict[str, Any] = {"gamma_priv": 0.3 / columns}
        if not self.has_classes:
            # A fold may hold too few values of a column to tell its type.
            types = column_types(priv_types, self.rows.X_priv)
            shared |= {"epsilon": 0.2 * np.sqrt(self.ridge.loss), "priv_types": types}
            shared |= {"ordinal_weight": 1 / columns, "binary_weight": 1 / columns}
            if priv_types == "auto" and columns <= MOST_RANKED_COLUMNS:
                uses.append({"priv_types": "ordinal", "ordinal_margin": 0.9})
        settings = [a | b for a, b in product(uses, _grid(C=self._costs([0.15, 0.6, 2.5])))]
        return self._best(self._support_vectors(**shared), settings)

    def _support_vectors(self, **params: Any) -> Any:
        kind = SVMPlus if self.has_classes else VSVRPlus
        return kind(tol=self.tol, **_kernel_of(self.ridge.estimator), **params)

    def _costs(self, factors: list[float]) -> np.ndarray:
        """Around the C at which a hinge pulls as hard as ridge regression's typical residual."""
        unit = 1.0 if self.has_classes else float(np.nanstd(self.rows.y)) or 1.0
        residual = 1.0 if self.has_classes else np.sqrt(self.ridge.loss)
        return np.clip(residual / self.ridge.estimator.alpha, 0.1 * unit, 300 * unit) * np.array(
            factors
        )

    def _best(self, estimator: Any, settings: list[dict[str, Any]]) -> Tuned:
        attempts = (self._attempt(estimator, settings, fold) for fold in self.folds)
        best = tune(settings, attempts, _loss, pooled=True, tied=TIED)
        chosen = clone(estimator).set_params(**best.setting)
        return Tuned(chosen, best.loss, _error(best.truth, best.answers))

    def _attempt(self, estimator: Any, settings: list[dict[str, Any]], fold: Fold) -> Attempt:
        held = self.rows.take(self.known & fold.test)
        data, extras = self.rows.take(fold.train).arguments(estimator)
        if hasattr(estimator, "fit_path"):
            models = estimator.fit_path(*data, settings, **extras)
        else:
            models = (clone(estimator).set_params(**s).fit(*data, **extras) for s in settings)
        return Attempt(held.y, _predictions(models, held))


def at_full_size(tuned: Tuned, growth: float, rows: Rows, fold: Fold) -> Tuned:
    """The better, on `fold`, of the settings as they are and as `grown`."""
    candidates, held = [tuned.estimator, grown(tuned.estimator, growth)], rows.take(fold.test)
    held = held.take(has_label(held.y))
    data, extras = rows.take(fold.train).arguments(tuned.estimator)
    found = (clone(candidate).fit(*data, **extras).predict(held.X) for candidate in candidates)
    best = tune(candidates, [Attempt(held.y, found)], _loss, pooled=True)
    return Tuned(best.setting, best.loss, _error(best.truth, best.answers))


def grown(estimator: Any, growth: float) -> Any:
    """The settings that weigh loss against penalties in the same way on `growth` times the rows."""
    settings = estimator.get_params()
    factors = {"C": 1 / growth} if "C" in settings else {"alpha": growth, "reg_priv": growth}
    changes = {
        name: value * factors[own]
        for name, value in settings.items()
        if (own := name.rpartition("__")[2]) in factors
    }
    return clone(estimator).set_params(**changes)


def _predictions(models: Iterable[Any], held: Rows) -> Iterator[np.ndarray]:
    """Kernel regressors of one path share their kernel values, which `predict` would recompute."""
    points, values = None, None
    for model in models:
        if not isinstance(model, KernelModel) or isinstance(model, SVMPlus):
            yield model.predict(held.X)
            continue
        if model.support_vectors_ is not points:
            points = model.support_vectors_
            values = Kernel(model.kernel, model.gamma_)(held.X, points)
        yield (values @ model.dual_coef_.T + model.intercept_).reshape(held.y.shape)


def _loss(y: np.ndarray, predicted: np.ndarray) -> float:
    if predicted.ndim < y.ndim:
        return _error(y, predicted)
    return float(np.square(predicted - y).sum() / len(y))


def _error(y: np.ndarray, predicted: np.ndarray) -> float:
    if y.ndim == 1:
        return _loss(y, predicted)
    classes = predicted if predicted.ndim == 1 else predicted.argmax(axis=1)
    return float(np.mean(classes != y.argmax(axis=1)))


def _grid(**values: Any) -> list[dict[str, Any]]:
    return [{name: float(value)} for name, options in values.items() for value in options]


def _kernel_of(model: KRR) -> dict[str, Any]:
    return {"kernel": model.kernel, "gamma": model.gamma}
