"""Photo aesthetics.

The peer for features is a plain transformers loop: Pillow at full size, channels-last batches of
16. Both sides work at 224 x 224 in the same precision, bfloat16 if the CPU has it, and privml from
an empty cache. The photos are crops of scikit-learn's two samples. The peer for the head is the
same network in float32, with torch's data loader. No package has the semi-supervised method, so it
stands without a target beside that network with attribute outputs, which is an easier problem.
`aesthetics train` fits twice, the first time to state a held-out score.
"""

import os
import tempfile
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from sklearn.datasets import load_sample_images
from torch import nn
from transformers import AutoModel

from benchmarks.harness import (
    Row,
    agree,
    beside_script,
    both,
    cpu_seconds,
    frame,
    privml,
    race,
    scratch,
    script,
)
from benchmarks.peers import heads, transformers_loop
from privml_cli.algorithms import AttributeNet
from privml_cli.features.backbones import BACKBONES, Backbone
from privml_cli.features.extraction import extract
from privml_cli.metrics.prediction import srcc
from privml_cli.workflows.model import load_model

SMALL, LARGE = 16, 160
WEB, CAMERA = (640, 480), (4000, 3000)
AVA_ROWS, WIDTH = 255_000, 768
ATTRIBUTES = ",".join(f"a{number}" for number in range(11))


def measure() -> Iterator[Row]:
    with scratch() as work:
        web = _photos(work, 32, WEB)
        yield from _features("dinov2-small", [web, _photos(work, 8, CAMERA)])
        yield from _features("resnet-50", [web])
        yield from _scoring(work, *(_photos(work, count, WEB) for count in (SMALL, LARGE)))
        yield from _training(work)
        yield from _training_at_scale(work)


def _photos(work: Path, count: int, size: tuple[int, int]) -> Path:
    (folder := work / f"{count} photos of {size[0]} x {size[1]}").mkdir()
    samples = [Image.fromarray(pixels) for pixels in load_sample_images().images]
    for number, (x, y) in enumerate(np.random.default_rng(0).uniform(0, 120, (count, 2))):
        photo = samples[number % 2].resize(size, box=(x, y, x + 400, y + 300))
        photo.save(folder / f"{number:03}.jpg", quality=90)
    return folder


def _features(name: str, folders: list[Path]) -> Iterator[Row]:
    backbone, weights = Backbone(name), BACKBONES[name]
    model = AutoModel.from_pretrained(weights.repository, revision=weights.revision)
    found, exact = {}, deepcopy(model)
    model.to(getattr(torch, backbone.precision))

    def ours(photos: list[Path]) -> None:
        os.environ["PRIVML_CACHE"] = tempfile.mkdtemp(dir=folders[0].parent)
        found["ours"] = extract(photos, backbone).X

    def theirs(photos: list[Path]) -> None:
        found["theirs"] = transformers_loop.features(model, photos)

    for side in (ours, theirs):
        cpu_seconds(partial(side, sorted(folders[0].iterdir())[:4]), 1)
    for folder in folders:
        photos = sorted(folder.iterdir())
        seconds, peer = (cpu_seconds(partial(side, photos), 1) for side in (ours, theirs))
        cosines = torch.cosine_similarity(*(torch.tensor(X).float() for X in found.values()))
        assert cosines.min() > 0.98
        rate = f"{len(photos) / seconds:.1f} against {len(photos) / peer:.1f} photos a second"
        yield Row(f"Features, {name}", folder.name, seconds,
                  f"transformers, {backbone.precision}", peer, 2, remark=rate)  # fmt: skip
    sides = found["ours"][:8], transformers_loop.features(exact, photos[:8])
    least = torch.cosine_similarity(*(torch.tensor(X).float() for X in sides)).min().item()
    yield Row(f"Features, {name}", "least cosine to float32's", least, target=0.995,
              unit="accuracy", remark=f"{least:.4f}")  # fmt: skip


def _scoring(work: Path, *folders: Path) -> Iterator[Row]:
    lines = (f"{number:03},{number % 2}\n" for number in range(SMALL))
    (work / "ratings.csv").write_text("photo,score\n" + "".join(lines))
    (photos := work / "photos").symlink_to(folders[0])
    privml("aesthetics train photos ratings.csv", work)
    peaks = []
    for folder in folders:
        photos.unlink()
        photos.symlink_to(folder)
        ours = privml("aesthetics score aesthetics.privml photos", work)
        peaks.append(ours.gigabytes)
    backbone = Backbone("dinov2-small")
    source = backbone.weights.repository, backbone.weights.revision, backbone.precision
    theirs = script(transformers_loop.save, work, *source, "photos", "X")
    network = load_model(work / "aesthetics.privml").estimator
    agree(0.03)(frame(ours.printed).score[::-1], np.sort(network.predict(np.load(work / "X.npy"))))
    peer = f"transformers, {backbone.precision}"
    yield beside_script("aesthetics score", folders[-1].name, ours, peer, theirs)
    yield Row("aesthetics score, peak memory", folders[-1].name, peaks[-1],
              target=round(1.1 * peaks[0], 2), unit="GB", interface="command",
              remark=f"the target is 10% over that of {SMALL} photos")  # fmt: skip


def _rated(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Features of low rank plus noise, and eleven attributes whose first two make the score."""
    rng = np.random.default_rng(0)
    latent = rng.standard_normal((rows, 11), np.float32)
    X = rng.standard_normal((rows, WIDTH), np.float32)
    X += latent @ rng.standard_normal((11, WIDTH), np.float32) / 5
    return X, np.column_stack([latent[:, :2].sum(axis=1) + rng.normal(size=rows), latent])


def _save(work: Path, X: np.ndarray, ratings: np.ndarray) -> None:
    np.savez(work / "features", X=X)
    table, header = np.c_[1 : len(X) + 1, ratings], f"id,score,{ATTRIBUTES}"
    np.savetxt(work / "ratings.csv", table, "%.6g", ",", header=header, comments="")


def _training(work: Path) -> Iterator[Row]:
    X, ratings = _rated(8000)
    X_new, y_new = X[-1000:], ratings[-1000:, 0]

    def score(network: AttributeNet | nn.Module) -> float:
        if isinstance(network, AttributeNet):
            return srcc(y_new, network.predict(X_new))
        return srcc(y_new, network(torch.tensor(X_new)).numpy(force=True)[:, 0])

    plain = AttributeNet(attribute_weight=0, random_state=0)
    full = AttributeNet(adversarial_weight=0.03, reconstruction_weight=1, random_state=0)
    for rows in (400, 4000):
        case, part, Y, judge = f"{rows:,} x {WIDTH}", X[:rows], ratings[:rows], both("SRCC", score)
        yield race(
            "Score-only head", case, partial(plain.fit, part, Y[:, 0]), "plain torch",
            partial(heads.fit, part, Y[:, :1]), judge,
        )  # fmt: skip
        yield race(
            "Semi-supervised network", case, partial(full.fit, part, Y[:, 0], X_priv=Y[:, 1:]),
            "plain torch, multi-task", partial(heads.fit, part, Y), judge, target=None,
        )  # fmt: skip


def _training_at_scale(work: Path) -> Iterator[Row]:
    X, ratings = _rated(AVA_ROWS)
    _save(work, X.astype(np.float16), ratings)
    used = privml(
        f"aesthetics train features.npz ratings.csv --attributes {ATTRIBUTES} --epochs 1", work
    )
    case = f"{AVA_ROWS:,} x {WIDTH}, 11 attributes, one epoch"
    yield Row("aesthetics train", case, used.cpu_seconds, interface="command")
    yield Row("aesthetics train", case, used.gigabytes, target=4, unit="GB", interface="command")
