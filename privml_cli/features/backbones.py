"""Pretrained image networks as feature extractors."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from PIL import Image

from privml_cli.errors import InputError, suggest
from privml_cli.features.photos import open_photo

if TYPE_CHECKING:
    from torch import nn

SIDE = 224


@dataclass(frozen=True)
class PretrainedWeights:
    repository: str
    revision: str
    resample: Image.Resampling = Image.Resampling.BICUBIC


BACKBONES = {
    "dinov2-small": PretrainedWeights(
        "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
    ),
    "resnet-50": PretrainedWeights(
        "microsoft/resnet-50", "34c2154c194f829b11125337b98c8f5f9965ff19"
    ),
    "resnet18": PretrainedWeights(
        "timm/resnet18.a1_in1k",
        "491b427b45c94c7fb0e78b5474cc919aff584bbf",
        Image.Resampling.BILINEAR,
    ),
}


class Backbone:
    """Features of the whole photo squeezed to 224 x 224, as float16.

    With `short_side`, the photo is instead scaled to that short side and its centre is cut out.
    `tuned` holds weights that replace the pretrained ones of the same names.
    """

    def __init__(
        self,
        name: str,
        device: str = "cpu",
        short_side: int | None = None,
        tuned: Mapping[str, np.ndarray] | None = None,
    ) -> None:
        if name not in BACKBONES:
            raise InputError(f"There is no backbone '{name}'. {suggest(name, BACKBONES)}")
        self.name, self.device, self.short_side = name, device, short_side
        self.weights, self.tuned = BACKBONES[name], tuned or {}

    @property
    def precision(self) -> str:
        return _networks().best_precision(self.device)

    @cached_property
    def identity(self) -> dict[str, Any]:
        tuned = {k: hashlib.sha256(v.tobytes()).hexdigest() for k, v in self.tuned.items()}
        return {"name": self.name, "device": self.device, "precision": self.precision,
                "short_side": self.short_side, "tuned": tuned}  # fmt: skip

    def prepare(self, path: Path) -> np.ndarray:
        photo = open_photo(path, self.short_side or SIDE)
        if self.short_side is None:
            return np.asarray(photo.resize((SIDE, SIDE), self.weights.resample))
        half = min(photo.size) * SIDE / self.short_side / 2
        x, y = photo.width / 2, photo.height / 2
        centre = (x - half, y - half, x + half, y + half)
        return np.asarray(photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR, centre))

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return _networks().features_of(self.network, np.stack(batch), self.device, self.precision)

    @cached_property
    def network(self) -> "nn.Module":
        return _networks().placed(self.layers(), self.device, self.precision)

    def layers(self) -> "nn.Sequential":
        """A new copy of the stem, the blocks and the pooling, in float32."""
        return _networks().tuned_layers(self.weights.repository, self.weights.revision, self.tuned)


class Trunk(Backbone):
    """A backbone cut before its last `blocks`. It extracts what those blocks take in."""

    def __init__(self, name: str, blocks: int, device: str = "cpu") -> None:
        super().__init__(name, device)
        self.cut = -blocks - 1
        self.identity = self.identity | {"cut": self.cut}

    def layers(self) -> "nn.Sequential":
        return cast("nn.Sequential", super().layers()[: self.cut])

    def tail(self) -> "nn.Module":
        """The rest of the backbone. Its weights, once trained, are a `Backbone`'s `tuned`."""
        return super().layers()[self.cut :]


def _networks() -> ModuleType:
    """The module that needs the `photos` extra, which a plain install lacks."""
    if find_spec("transformers") is None:
        raise InputError("Photos need the `photos` extra: run `pip install '.[photos]'`.")
    if (mirror := os.environ.get("PRIVML_MIRROR", "")).startswith("http"):
        os.environ.setdefault("HF_ENDPOINT", mirror.rstrip("/"))  # read once, at the import below
    from privml_cli.features import networks

    return networks
