"""Scaling for acoustic features, many of which have long tails."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.privileged import moments

MAD_OF_NORMAL = 0.6745


class SoftScaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Standardises asinh((x − median) / spread), column by column. NaN becomes 0.

    The spread is the median absolute deviation on the scale of a standard deviation. The map is
    nearly linear for usual values and logarithmic for far ones, which then cannot swamp a kernel.

    Attributes
    ----------
    median_ : ndarray of shape (features,)
        Each column's median.
    spread_ : ndarray of shape (features,)
        Its spread.
    mean_ : ndarray of shape (features,)
        Its mean after the asinh.
    scale_ : ndarray of shape (features,)
        Its deviation after the asinh.

    Examples
    --------
    >>> import pandas as pd
    >>> from privml_cli.algorithms import SoftScaler
    >>> songs = pd.DataFrame({"flux": [1, 2, 3, 4, 1000]})
    >>> SoftScaler().set_output(transform="pandas").fit_transform(songs).flux.round(1).tolist()
    [-0.8, -0.6, -0.4, -0.2, 2.0]
    """

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        rows = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan")
        self.median_ = np.nanmedian(rows, axis=0)
        spread = np.nanmedian(np.abs(rows - self.median_), axis=0) / MAD_OF_NORMAL
        self.spread_ = np.where(spread > 0, spread, moments(rows)[1])
        self.mean_, self.scale_ = moments(self._softened(rows))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return np.nan_to_num((self._softened(rows) - self.mean_) / self.scale_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _softened(self, X: np.ndarray) -> np.ndarray:
        return np.arcsinh((X - self.median_) / self.spread_)
