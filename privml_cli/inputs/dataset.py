"""The arrays that a loader returns and a protocol splits."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Dataset:
    """Every array has one entry a row. NaN in `y` means no label, in `X_priv` not annotated.

    `split` holds an official partition: "train", "validation" or "test". `classes` names the
    codes in `y` and marks a classification task. `extras` is for whatever else a protocol needs.
    `time` is each row's moment as a number; later rows then test earlier ones. `categorical` and
    `priv_categorical` are the columns of X and `X_priv` that hold a category's code, from 0.
    `notes` are printed under every table that uses the set.
    """

    X: Any = None
    y: Any = None
    X_priv: Any = None
    ids: Any = None
    groups: Any = None
    split: Any = None
    time: Any = None
    feature_names: tuple[str, ...] = ()
    target_names: tuple[str, ...] = ()
    priv_names: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    categorical: tuple[int, ...] = ()
    priv_categorical: tuple[int, ...] = ()
    extras: dict[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y if self.y is not None else self.X)

    def take(self, rows: np.ndarray) -> "Dataset":
        """The chosen rows; `extras` stay as they are."""
        arrays = {f.name: getattr(self, f.name) for f in fields(self)}
        chosen: dict[str, Any] = {
            k: v[rows] for k, v in arrays.items() if isinstance(v, np.ndarray)
        }
        return replace(self, **chosen)

    @property
    def labelled(self) -> np.ndarray:
        """Which rows have a label."""
        if self.y.dtype.kind != "f":
            return np.ones(len(self), bool)
        return ~np.isnan(self.y).reshape(len(self), -1).all(axis=1)


def across(source: Dataset, target: Dataset) -> Dataset:
    """One set that trains on `source` and tests on `target`, each without its other rows."""
    if source.split is not None:
        source = source.take(source.split != "test")
    if target.split is not None:
        target = target.take(target.split == "test")
    training = np.full(len(source), "train") if source.split is None else source.split
    X_priv = source.X_priv
    if X_priv is not None:
        X_priv = np.vstack([X_priv, np.full((len(target), X_priv.shape[1]), np.nan, X_priv.dtype)])
    return replace(
        source,
        X=np.concatenate([source.X, target.X]),
        y=np.concatenate([source.y, target.y]),
        X_priv=X_priv,
        ids=None,
        time=None,
        groups=np.concatenate([_group_codes(source), len(source) + _group_codes(target)]),
        split=np.concatenate([training, np.full(len(target), "test")]),
        notes=source.notes + target.notes,
    )


def _group_codes(data: Dataset) -> np.ndarray:
    """Without groups, each row is one."""
    if data.groups is None:
        return np.arange(len(data))
    return np.unique(data.groups, return_inverse=True)[1]
