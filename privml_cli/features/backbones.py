"""Pretrained image networks as feature extractors."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from privml_cli.errors import InputError, suggest
from privml_cli.features.photos import open_photo

if TYPE_CHECKING:
    import torch

SIDE = 224
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class Weights:
    repository: str
    revision: str
    resample: Image.Resampling = Image.Resampling.BICUBIC


BACKBONES = {
    "dinov2-small": Weights("facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"),
    "resnet-50": Weights("microsoft/resnet-50", "34c2154c194f829b11125337b98c8f5f9965ff19"),
    "resnet18": Weights(
        "timm/resnet18.a1_in1k",
        "491b427b45c94c7fb0e78b5474cc919aff584bbf",
        Image.Resampling.BILINEAR,
    ),
}


class Backbone:
    """Features of the whole photo squeezed to 224 x 224, as float16.

    With `short_side`, the photo is instead scaled to that short side and its centre is cut out.
    """

    def __init__(self, name: str, device: str = "cpu", short_side: int | None = None) -> None:
        if name not in BACKBONES:
            raise InputError(f"There is no backbone '{name}'. {suggest(name, BACKBONES)}")
        if find_spec("transformers") is None:
            raise InputError("Photos need the `photos` extra: run `pip install '.[photos]'`.")
        self.name, self.device, self.short_side = name, device, short_side
        self.weights = BACKBONES[name]

    @property
    def identity(self) -> dict[str, Any]:
        from privml_cli.algorithms.neural.devices import has_bfloat16

        precision = "bfloat16" if has_bfloat16(self.device) else "float32"
        return {"name": self.name, "device": self.device, "precision": precision,
                "short_side": self.short_side}  # fmt: skip

    def prepare(self, path: Path) -> np.ndarray:
        photo = open_photo(path, self.short_side or SIDE)
        if self.short_side is None:
            return np.asarray(photo.resize((SIDE, SIDE), self.weights.resample))
        half = min(photo.size) * SIDE / self.short_side / 2
        x, y = photo.width / 2, photo.height / 2
        centre = (x - half, y - half, x + half, y + half)
        return np.asarray(photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR, centre))

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        import torch

        pixels = torch.from_numpy(np.stack(batch)).to(self.device) / 255
        pixels = (pixels - pixels.new_tensor(MEAN)) / pixels.new_tensor(DEVIATION)
        with torch.inference_mode():
            output = self.network(pixels.permute(0, 3, 1, 2).to(self.network.dtype))
        states = output.last_hidden_state.float()
        if states.ndim == 3:  # a transformer: the class token, then the mean patch
            return torch.cat([states[:, 0], states[:, 1:].mean(dim=1)], dim=1).half().cpu().numpy()
        return states.mean(dim=(2, 3)).half().cpu().numpy()

    @cached_property
    def network(self) -> Any:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        repository, revision = self.weights.repository, self.weights.revision
        network: Any
        try:
            if repository.startswith("timm/"):
                network = _timm_resnet18(repository, revision)
            else:
                network = transformers.AutoModel.from_pretrained(
                    repository, revision=revision, use_safetensors=True
                )
        except OSError:
            raise InputError(
                f"The weights of {repository} could not be downloaded. Connect to huggingface.co "
                "once, or copy its cache folder (HF_HOME) from a machine that has."
            ) from None
        dtype = getattr(torch, self.identity["precision"])
        return network.eval().to(self.device, dtype).to(memory_format=torch.channels_last)


def _timm_resnet18(repository: str, revision: str) -> "torch.nn.Module":
    """timm's weights in transformers' ResNet, which spares users timm and torchvision."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file
    from transformers import ResNetConfig, ResNetModel

    def renamed(key: str) -> str:
        key = re.sub(r"^layer(\d)\.", lambda m: f"encoder.stages.{int(m[1]) - 1}.layers.", key)
        key = key.replace("downsample.0", "shortcut.convolution")
        key = key.replace("downsample.1", "shortcut.normalization")
        kinds = {"conv": "convolution", "bn": "normalization"}
        key = re.sub(r"^(conv|bn)1", lambda m: f"embedder.embedder.{kinds[m[1]]}", key)
        return re.sub(r"(conv|bn)(\d)", lambda m: f"layer.{int(m[2]) - 1}.{kinds[m[1]]}", key)

    weights = load_file(hf_hub_download(repository, "model.safetensors", revision=revision))
    config = ResNetConfig(layer_type="basic", hidden_sizes=[64, 128, 256, 512], depths=[2] * 4)
    network = ResNetModel(config)
    network.load_state_dict({renamed(k): v for k, v in weights.items() if not k.startswith("fc.")})
    return network
