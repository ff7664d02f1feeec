"""What a loader is given: the set's files, and the features of its photos or audio."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.registry import matching
from privml_cli.errors import InputError, abridge
from privml_cli.features.extraction import Extractor, extract
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.arrays import read_arrays

log = logging.getLogger(__name__)


class NeedsExtraction(Exception):
    """The loader has read all but the photos or the audio, which it was told to leave."""


@dataclass(frozen=True)
class Source:
    name: str
    files: list[Path]
    features: str | None = None
    device: str = "cpu"
    may_extract: bool = True

    def all(self, *patterns: str) -> list[Path]:
        """The files whose paths end in one of the patterns."""
        return list(matching(self.files, list(patterns)))

    def find(self, *patterns: str) -> Path:
        """The first file whose path ends in one of the patterns."""
        if found := next(iter(matching(self.files, list(patterns))), None):
            return found
        raise InputError(f"{self.name} lacks {patterns[0]}. See `privml data list {self.name}`.")

    def with_features(
        self, data: Dataset, media: Sequence[Path | None], extractor: Extractor | None = None
    ) -> Dataset:
        """`data` with `X` filled in, less the rows that have no features, which a note counts.

        `features/<name>.npz` is joined by id if it is there. Otherwise `extractor`, by default the
        backbone of that name, reads `media`: one path a row, or None where the file is absent.
        """
        if self.features is None:
            return data
        if stored := self.all(f"features/{self.features}.npz"):
            arrays = read_arrays(stored[0], required=["ids", "X"])
            row_of = {str(name): row for row, name in enumerate(arrays["ids"])}
            rows = np.array([row_of.get(str(name), -1) for name in data.ids])
            has, X = rows >= 0, arrays["X"][rows[rows >= 0]]
            names = tuple(map(str, arrays.get("feature_names", ())))
        elif not self.may_extract:
            raise NeedsExtraction
        else:
            from privml_cli.features.backbones import Backbone

            has = np.array([path is not None for path in media])
            paths = [path for path in media if path is not None]
            found = extract(paths, extractor or Backbone(self.features, self.device))
            has[has], X, names = found.readable, found.X, ()
        if not has.any():
            raise InputError(f"No item of {self.name} has a readable file or stored features.")
        notes = data.notes
        if not has.all():
            notes += (f"{(~has).sum():,} of {len(has):,} items have no readable file and are "
                      f"left out ({abridge(data.ids[~has], 3)}).",)  # fmt: skip
        X = X.astype(np.promote_types(X.dtype, np.float32), copy=False)
        return replace(data.take(has), X=X, feature_names=names or data.feature_names, notes=notes)
