"""A pretrained network as a plain sequence of layers, so that it can be cut and its end tuned."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from privml_cli.algorithms.shared.devices import has_bfloat16
from privml_cli.errors import InputError

MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
#: So few photos' activations stay in a processor's cache, which is faster than a large batch.
CPU_BATCH = 4


class TokenPool(nn.Module):
    """A transformer's features: the class token, then the mean patch."""

    def __init__(self, norm: nn.Module) -> None:
        super().__init__()
        self.norm = norm

    def forward(self, tokens: Tensor) -> Tensor:
        tokens = self.norm(tokens).float()
        return torch.cat([tokens[:, 0], tokens[:, 1:].mean(dim=1)], dim=1)


class MapPool(nn.Module):
    """A convolutional network's features: the mean of each map."""

    def forward(self, maps: Tensor) -> Tensor:
        return maps.mean(dim=(2, 3), dtype=torch.float32)


def best_precision(device: str) -> str:
    return "bfloat16" if has_bfloat16(device) else "float32"


def placed(layers: Any, device: str, precision: str) -> nn.Module:
    return layers.to(device, getattr(torch, precision), memory_format=torch.channels_last)


def features_of(network: nn.Module, photos: np.ndarray, device: str, precision: str) -> np.ndarray:
    """A row of float16 for each photo of bytes."""
    pixels = normalised(torch.from_numpy(photos).to(device)).to(getattr(torch, precision))
    parts = pixels.split(CPU_BATCH if device == "cpu" else len(photos))
    with torch.inference_mode():
        return torch.cat([network(part) for part in parts]).half().cpu().numpy()


def tuned_layers(repository: str, revision: str, tuned: Mapping[str, np.ndarray]) -> nn.Sequential:
    """`tuned` holds weights that replace the pretrained ones of the same names."""
    layers = layers_of(pretrained(repository, revision))
    weights = {name: torch.tensor(values) for name, values in tuned.items()}
    if layers.load_state_dict(weights, strict=False).unexpected_keys:
        raise InputError(
            f"The tuned weights do not fit this transformers release's {repository}. "
            "Install the release that trained the model, or train it again."
        )
    return layers


def normalised(pixels: Tensor) -> Tensor:
    """Bytes of shape (photos, height, width, 3) as a network's input, still channels-last."""
    scaled = pixels / 255
    return ((scaled - scaled.new_tensor(MEAN)) / scaled.new_tensor(DEVIATION)).permute(0, 3, 1, 2)


def layers_of(model: Any) -> nn.Sequential:
    """The stem, each block and the pooling of a transformers model, ready for inference."""
    model.eval()
    if model.config.model_type != "resnet":
        return nn.Sequential(model.embeddings, *model.encoder.layer, TokenPool(model.layernorm))
    # Folding each batch norm into its convolution saves a pass over every map.
    for unit in [module for module in model.modules() if hasattr(module, "normalization")]:
        unit.convolution = fuse_conv_bn_eval(unit.convolution, unit.normalization)
        unit.normalization = nn.Identity()
    blocks = (block for stage in model.encoder.stages for block in stage.layers)
    return nn.Sequential(model.embedder, *blocks, MapPool())


def pretrained(repository: str, revision: str) -> nn.Module:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        if repository.startswith("timm/"):
            return _timm_resnet18(repository, revision)
        return transformers.AutoModel.from_pretrained(
            repository, revision=revision, use_safetensors=True
        )
    except OSError:
        raise InputError(
            f"The weights of {repository} could not be downloaded. Connect to huggingface.co "
            "once, or copy its cache folder (HF_HOME) from a machine that has."
        ) from None


def _timm_resnet18(repository: str, revision: str) -> nn.Module:
    """timm's weights in transformers' ResNet, which spares users timm and torchvision."""

    def renamed(key: str) -> str:
        key = re.sub(r"^layer(\d)\.", lambda m: f"encoder.stages.{int(m[1]) - 1}.layers.", key)
        key = key.replace("downsample.0", "shortcut.convolution")
        key = key.replace("downsample.1", "shortcut.normalization")
        kinds = {"conv": "convolution", "bn": "normalization"}
        key = re.sub(r"^(conv|bn)1", lambda m: f"embedder.embedder.{kinds[m[1]]}", key)
        return re.sub(r"(conv|bn)(\d)", lambda m: f"layer.{int(m[2]) - 1}.{kinds[m[1]]}", key)

    weights = load_file(hf_hub_download(repository, "model.safetensors", revision=revision))
    config = transformers.ResNetConfig(
        layer_type="basic", hidden_sizes=[64, 128, 256, 512], depths=[2] * 4
    )
    network = transformers.ResNetModel(config)
    network.load_state_dict({renamed(k): v for k, v in weights.items() if not k.startswith("fc.")})
    return network
