from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from sklearn.datasets import load_sample_images

from privml_cli.algorithms.shared.training_loop import weights_of
from privml_cli.errors import InputError
from privml_cli.features.backbones import BACKBONES, Backbone, Trunk
from privml_cli.features.extraction import extract

PHOTOS = [Path(name) for name in load_sample_images().filenames]


def least_cosine(first, second):
    unit = [
        rows / np.linalg.norm(rows, axis=1, keepdims=True)
        for rows in map(np.float64, (first, second))
    ]
    return np.sum(unit[0] * unit[1], axis=1).min()


@pytest.mark.parametrize("name", ["dinov2-small", "resnet-50"])
def test_features_equal_those_of_transformers_in_float32(name):
    weights = BACKBONES[name]
    model = transformers.AutoModel.from_pretrained(weights.repository, revision=weights.revision)
    pixels = np.stack([Image.open(path).resize((224, 224)) for path in PHOTOS]) / 255
    pixels = (pixels - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]
    with torch.no_grad():
        output = model(torch.tensor(pixels).float().permute(0, 3, 1, 2))
    parts = [output.pooler_output.flatten(1)]
    parts += [output.last_hidden_state[:, 1:].mean(dim=1)] if name == "dinov2-small" else []
    assert least_cosine(extract(PHOTOS, Backbone(name)).X, torch.cat(parts, 1).numpy()) > 0.995


def test_resnet18_gives_the_stored_features_of_the_nsid_photos(real_data):
    folder = real_data("nsid")
    photos = sorted((folder / "images").glob("*.jpg"))[:40]
    if not (photos and (folder / "features/resnet18.npz").exists()):
        pytest.skip("nsid needs both photos and stored features")
    with np.load(folder / "features/resnet18.npz") as arrays:
        stored = dict(zip(arrays["ids"].tolist(), arrays["X"], strict=True))
    found = extract(photos, Backbone("resnet18")).X
    assert least_cosine(found, [stored[photo.stem] for photo in photos]) > 0.995


def test_a_short_side_keeps_the_centre_only():
    picture = Image.new("RGB", (600, 200), "red")
    picture.paste("blue", (205, 5, 395, 195))
    picture.save("wide.png")
    pixels = Backbone("resnet-50", short_side=256).prepare(Path("wide.png"))
    assert pixels.shape == (224, 224, 3)
    assert (pixels == (0, 0, 255)).all()


@pytest.mark.parametrize("name", ["dinov2-small", "resnet18"])
def test_a_trunk_and_its_changed_tail_make_the_tuned_backbone(name):
    trunk = Trunk(name, blocks=2)
    tail, inputs = trunk.tail(), torch.tensor(extract(PHOTOS, trunk).X).float()
    torch.manual_seed(0)
    with torch.no_grad():
        for parameter in tail.parameters():
            parameter += parameter.std() * torch.randn_like(parameter) / 2
        expected = tail(inputs).numpy()
    assert least_cosine(extract(PHOTOS, Backbone(name)).X, expected) < 0.98
    assert least_cosine(extract(PHOTOS, Backbone(name, tuned=weights_of(tail))).X, expected) > 0.995


def test_unknown_names_are_refused():
    with pytest.raises(InputError, match="Did you mean 'resnet-50'"):
        Backbone("resnet50")
    with pytest.raises(InputError, match="tuned weights do not fit"):
        Backbone("resnet18", tuned={"renamed.weight": np.zeros(1)}).layers()
