"""Tunes each method, and its plain twin, by cross-validation within some training rows.

Plain kernel ridge regression first finds the kernel and the rough strength of regularisation. Every
method then searches around that point, so none is ahead of its twin on what they have in common.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from privml_cli.algorithms.labels import has_label
from privml_cli.algorithms.svplus.classification import SVMPlus
from privml_cli.algorithms.svplus.regression import VSVRPlus, column_types
from privml_cli.algorithms.transfer.distillation import DistilledRegressor, teacher_inputs
from privml_cli.algorithms.transfer.ridge import KRR, KRRPlus
from privml_cli.algorithms.transfer.weighting import PrivilegedWeighting

#: For features whose variances add up to 1.
KERNELS = [{"kernel": "linear"}, *({"gamma": gamma} for gamma in (0.1, 0.4, 1.6))]
ALPHAS = [10.0, 1.0, 0.1, 1e-2, 1e-3, 1e-4]
TUNING_TOL = 1e-2
MOST_RANKED_COLUMNS = 8


@dataclass(frozen=True)
class Rows:
    """`y` holds numbers, or one row of indicators for each class; NaN means no label."""

    X: np.ndarray
    y: np.ndarray
    X_priv: np.ndarray

    def take(self, rows: np.ndarray) -> "Rows":
        return Rows(self.X[rows], self.y[rows], self.X_priv[rows])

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
    """`folds` has each row's fold, or −1 for a row that is never held out."""

    def __init__(self, rows: Rows, folds: np.ndarray) -> None:
        self.rows, self.folds = rows, folds
        self.has_classes = rows.y.ndim == 2

    @cached_property
    def _rough(self) -> list[Tuned]:
        """The best plain ridge regression with each kernel, the best first."""
        best = [self._best(KRR(**kernel), _grid(alpha=ALPHAS)) for kernel in KERNELS]
        return sorted(best, key=lambda tuned: tuned.loss)

    @cached_property
    def ridge(self) -> Tuned:
        def refined(rough: KRR) -> Tuned:
            return self._best(rough, _grid(alpha=rough.alpha * np.array([3, 1, 1 / 3])))

        return min((refined(t.estimator) for t in self._rough[:2]), key=lambda tuned: tuned.loss)

    def ridge_plus(self) -> Tuned:
        columns, found = self.rows.X_priv.shape[1], []
        corrections = [
            {"kernel_priv": "linear", "reg_priv": 1.0 * columns},
            {"kernel_priv": "linear", "reg_priv": 1.0 * columns * len(self.rows.X)},
            {"gamma_priv": 0.3 / columns, "reg_priv": 0.3},
        ]
        for rough in (tuned.estimator for tuned in self._rough[:2]):
            alphas = _grid(alpha=rough.alpha * np.array([2, 0.5, 0.1, 0.02]))
            settings = [a | b for a, b in product(corrections, alphas)]
            found.append(self._best(KRRPlus(**_kernel_of(rough)), settings))
        return min(found, key=lambda tuned: tuned.loss)

    def distillation(self) -> Tuned:
        plain, settings = self.ridge.estimator, []
        keen = clone(plain).set_params(alpha=plain.alpha / 10)
        for share in (0.5, 1.0):
            inputs = teacher_inputs(self.rows.X, self.rows.X_priv, share)
            tuner = Tuner(Rows(inputs, self.rows.y, self.rows.X_priv), self.folds)
            teacher = tuner._best(plain, _grid(alpha=ALPHAS[:-1])).estimator
            shared = {"teacher": teacher, "priv_share": share}
            settings += [
                shared | {"student": student, "imitation": imitation}
                for student, imitation in [(plain, 0.4), (plain, 0.9), (keen, 0.9)]
            ]
        return self._best(DistilledRegressor(), settings)

    @property
    def has_one_class_in_a_fold(self) -> bool:
        """Then no margin can be fitted."""
        rests = ((self.folds >= 0) & (self.folds != fold) for fold in range(self.folds.max() + 1))
        return self.has_classes and any(self.rows.y[r].any(axis=0).sum() < 2 for r in rests)

    def weighting(self) -> Tuned:
        return self._best(PrivilegedWeighting(self.ridge.estimator), _grid(power=[1.0, 2.0]))

    def plain_support_vectors(self) -> Tuned:
        settings = _grid(C=self._costs([0.1, 0.3, 1, 3, 10]))
        if not self.has_classes:
            tubes = _grid(epsilon=np.sqrt(self.ridge.loss) * np.array([0.2, 0.8]))
            settings = [a | b for a, b in product(settings, tubes)]
        return self._best(self._support_vectors(kappa=1), settings)

    def support_vectors_plus(self, priv_types: Any) -> Tuned:
        columns = self.rows.X_priv.shape[1]
        uses: list[dict[str, Any]] = _grid(reg_priv=[0.3, 30.0])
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
        return kind(tol=TUNING_TOL, **_kernel_of(self.ridge.estimator), **params)

    def _costs(self, factors: list[float]) -> np.ndarray:
        """Around the C at which a hinge pulls as hard as ridge regression's typical residual."""
        unit = 1.0 if self.has_classes else float(np.nanstd(self.rows.y)) or 1.0
        residual = 1.0 if self.has_classes else np.sqrt(self.ridge.loss)
        return np.clip(residual / self.ridge.estimator.alpha, 0.1 * unit, 300 * unit) * factors

    def _best(self, estimator: Any, settings: list[dict[str, Any]]) -> Tuned:
        totals = np.zeros((len(settings), 2))
        for fold in range(self.folds.max() + 1):
            held = self.rows.take(self.folds == fold)
            data, extras = self.rows.take(self.folds != fold).arguments(estimator)
            if hasattr(estimator, "fit_path"):
                models = estimator.fit_path(*data, settings, **extras)
            else:
                models = (clone(estimator).set_params(**s).fit(*data, **extras) for s in settings)
            totals += [_losses(model.predict(held.X), held.y) for model in models]
        best = int(totals[:, 0].argmin())
        loss, error = totals[best] / np.sum(self.folds >= 0)
        return Tuned(clone(estimator).set_params(**settings[best]), loss, error)


def _losses(predicted: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    if predicted.ndim < y.ndim:
        return (wrong := np.sum(predicted != y.argmax(axis=1))), wrong
    squares = np.square(predicted - y).sum()
    return squares, squares if y.ndim == 1 else np.sum(predicted.argmax(axis=1) != y.argmax(axis=1))


def _grid(**values: Any) -> list[dict[str, Any]]:
    return [{name: float(value)} for name, options in values.items() for value in options]


def _kernel_of(model: KRR) -> dict[str, Any]:
    return {"kernel": model.kernel, "gamma": model.gamma}
