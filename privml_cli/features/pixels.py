"""A photo's own pixels, for networks that learn from scratch."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from privml_cli.features.photos import open_photo


class Pixels:
    """The whole photo squeezed to `side` pixels each way, as RGB bytes."""

    name = "pixels"
    side = 64

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": self.name}

    def prepare(self, path: Path) -> np.ndarray:
        photo = open_photo(path, self.side)
        return np.asarray(photo.resize((self.side, self.side), Image.Resampling.BILINEAR))

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return np.stack(batch)
