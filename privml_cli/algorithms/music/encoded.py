"""Privileged information that passes through a learnt representation first."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted

from privml_cli.algorithms.shared.missing_values import annotated_rows
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged

PREFIX = "regressor__"


class EncodedPI(RegressorMixin, PrivilegedMixin, BaseEstimator):
    """Fits `encoder` to the PI, and gives its output to `regressor` as PI.

    `EncodedPI(MixedRBM(), SVRPlus(kernel_priv="linear"))` is the method of Shu 2021, chapter 6,
    reconstructed from its abstract. Rows of `X_priv` that are all NaN stay unannotated, and a gap
    in another row takes its column's median.

    Parameters
    ----------
    encoder : transformer
        Learns a representation of the PI.
    regressor : estimator
        A regressor whose `fit` takes `X_priv`.

    Attributes
    ----------
    encoder_ : transformer
        The fitted copy of `encoder`.
    regressor_ : estimator
        The fitted copy of `regressor`.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import EncodedPI, MixedRBM, SVRPlus
    >>> X = np.random.default_rng(0).normal(size=(80, 3))
    >>> elements_and_style = np.column_stack([X[:, 0], X[:, 1] > 0])
    >>> model = EncodedPI(MixedRBM(n_components=4), SVRPlus(kernel_priv="linear"))
    >>> model.fit(X, X[:, 0], X_priv=elements_and_style).score(X, X[:, 0]) > 0.8
    True
    """

    def __init__(self, encoder: Any, regressor: Any) -> None:
        self.encoder = encoder
        self.regressor = regressor

    def fit(self, X: ArrayLike, y: ArrayLike, *, X_priv: Any = None) -> Self:
        self.encoder_, codes = self._encoded(X_priv, X)
        self.regressor_ = clone(self.regressor).fit(X, y, X_priv=codes)
        return self

    def fit_path(
        self, X: ArrayLike, y: ArrayLike, settings: Sequence[dict[str, Any]], *, X_priv: Any = None
    ) -> Iterator[Self]:
        """A fitted copy for each setting. Settings of the regressor alone share one encoder."""
        copies = [clone(self).set_params(**setting) for setting in settings]
        is_shared = all(name.startswith(PREFIX) for setting in settings for name in setting)
        if not (is_shared and hasattr(self.regressor, "fit_path")):
            yield from (copy.fit(X, y, X_priv=X_priv) for copy in copies)
            return
        encoder, codes = self._encoded(X_priv, X)
        own = [{name.removeprefix(PREFIX): value for name, value in s.items()} for s in settings]
        path = self.regressor.fit_path(X, y, own, X_priv=codes)
        for copy, regressor in zip(copies, path, strict=True):
            copy.encoder_, copy.regressor_ = encoder, regressor
            yield copy

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.regressor_.predict(X)

    @property
    def n_features_in_(self) -> int:
        return self.regressor_.n_features_in_

    @property
    def feature_names_in_(self) -> np.ndarray:
        return self.regressor_.feature_names_in_

    def _encoded(self, X_priv: Any, X: ArrayLike) -> tuple[Any, np.ndarray]:
        """The fitted encoder, and its output for each row."""
        rows = check_array(X, accept_sparse=True, dtype=None, ensure_all_finite=False).shape[0]
        X_priv = check_privileged(X_priv, rows, allow_nan=True)
        annotated = annotated_rows(X_priv)
        given = X_priv[np.ix_(annotated, ~np.isnan(X_priv).all(axis=0))]
        # The lower median is a value of the column, so a binary column stays binary.
        given = np.where(np.isnan(given), np.nanquantile(given, 0.5, 0, method="lower"), given)
        encoder = clone(self.encoder)
        encoded = encoder.fit_transform(given)
        codes = np.full((rows, encoded.shape[1]), np.nan)
        codes[annotated] = encoded
        return encoder, codes
