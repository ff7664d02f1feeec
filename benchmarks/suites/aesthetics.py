"""Photo aesthetics.

The peer for features is a plain transformers loop: Pillow at full size, float32, batches of 16.
Both sides work at 224 x 224, privml from an empty cache and in bfloat16 if the CPU has it. The
photos are crops of scikit-learn's two samples. The peer for the head is the same network written
with torch's own dropout, data loader and AdamW.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from sklearn.datasets import load_sample_images
from torch import nn
from transformers import AutoModel

from benchmarks.harness import PRIVML, Row, cpu_seconds, usage
from benchmarks.peers import transformers_loop
from privml_cli.algorithms import AttributeNet
from privml_cli.features.backbones import BACKBONES, Backbone
from privml_cli.features.extraction import extract
from privml_cli.metrics.prediction import srcc
from privml_cli.storage.models import load_model

SMALL, LARGE = 16, 160
WEB, CAMERA = (640, 480), (4000, 3000)
AVA_ROWS, WIDTH = 255_000, 768
ONE_THREAD = {"OMP_NUM_THREADS": 1, "OPENBLAS_NUM_THREADS": 1}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        small, large = (_photos(work, count, WEB) for count in (SMALL, LARGE))
        yield from _features("dinov2-small", [small, large, _photos(work, 8, CAMERA)])
        yield from _features("resnet-50", [small, large])
        yield from _scoring(work, small, large)
        yield from _head()
        yield _memory_of_training(work)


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
    found = {}

    def ours(photos: list[Path]) -> None:
        os.environ["PRIVML_CACHE"] = tempfile.mkdtemp(dir=folders[0].parent)
        found["ours"] = extract(photos, backbone).X

    def theirs(photos: list[Path]) -> None:
        found["theirs"] = transformers_loop.features(model, photos)

    for side in (ours, theirs):
        cpu_seconds(partial(side, sorted(folders[0].iterdir())[:4]), 1)
    least = 1.0
    for folder in folders:
        photos = sorted(folder.iterdir())
        seconds, peer = (cpu_seconds(partial(side, photos), 1) for side in (ours, theirs))
        cosines = torch.cosine_similarity(*(torch.tensor(X).float() for X in found.values()))
        least = min(least, cosines.min().item())
        rate = f"{len(photos) / seconds:.1f} against {len(photos) / peer:.1f} photos a second"
        yield Row(f"Features, {name}", folder.name, seconds, "transformers", peer, 2, remark=rate)
    assert least > 0.99
    yield Row(f"Features, {name}", "least cosine to the peer's", least, target=0.995,
              unit="accuracy", remark=f"{least:.4f}")  # fmt: skip


def _scoring(work: Path, *folders: Path) -> Iterator[Row]:
    lines = (f"{number:03},{number % 2}\n" for number in range(SMALL))
    (work / "ratings.csv").write_text("photo,score\n" + "".join(lines))
    usage([*PRIVML, "aesthetics", "train", folders[0], "ratings.csv"], ONE_THREAD, work)
    network = load_model(work / "aesthetics.privml", "aesthetics").estimator
    weights, peaks = BACKBONES["dinov2-small"], []
    for folder in folders:
        command = [*PRIVML, "aesthetics", "score", "aesthetics.privml", folder, "-o", "scores.csv"]
        ours = usage(command, ONE_THREAD | {"PRIVML_CACHE": tempfile.mkdtemp(dir=work)}, work)
        script = [transformers_loop.__file__, weights.repository, weights.revision, folder, "X"]
        theirs = usage([sys.executable, *script], ONE_THREAD, work)
        scores = np.loadtxt(work / "scores.csv", delimiter=",", skiprows=1, usecols=1)
        assert np.allclose(
            scores[::-1], np.sort(network.predict(np.load(work / "X.npy"))), atol=0.02
        )
        peaks.append(ours.gigabytes)
        yield Row("aesthetics score", folder.name, ours.cpu_seconds, "transformers script",
                  theirs.cpu_seconds, 2, interface="command", remark="with start-up")  # fmt: skip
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


def _head() -> Iterator[Row]:
    X, ratings = _rated(8000)
    y, test = ratings[:, 0], slice(-1000, None)
    scores = {}

    def ours(rows: int) -> None:
        network = AttributeNet(attribute_weight=0, random_state=0).fit(X[:rows], y[:rows])
        scores["ours"] = srcc(y[test], network.predict(X[test]))

    def theirs(rows: int) -> None:
        network = _plain_head(torch.tensor(X[:rows]), torch.tensor(y[:rows]).float())
        scores["theirs"] = srcc(y[test], network(torch.tensor(X[test])).numpy(force=True)[:, 0])

    for rows, repeats in [(675, 3), (6750, 1)]:
        seconds, peer = (cpu_seconds(partial(side, rows), repeats) for side in (ours, theirs))
        assert abs(scores["ours"] - scores["theirs"]) < 0.02
        yield Row("Score-only head", f"{rows:,} x {WIDTH}", seconds, "plain torch", peer, 2)


def _plain_head(X: torch.Tensor, y: torch.Tensor) -> nn.Module:
    torch.manual_seed(0)
    X, y = ((side - side.mean(0)) / side.std(0) for side in (X, y))
    layers = [
        nn.Dropout(0.36),
        nn.Linear(WIDTH, 256),
        nn.ReLU(),
        nn.Dropout(0.6),
        nn.Linear(256, 1),
    ]
    network = nn.Sequential(*layers)
    loader = torch.utils.data.DataLoader(torch.utils.data.TensorDataset(X, y), 128, shuffle=True)
    optimizer = torch.optim.AdamW(network.parameters(), 5e-3, weight_decay=50 / len(loader))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, 20 * len(loader))
    for _ in range(20):
        for features, score in loader:
            optimizer.zero_grad()
            nn.functional.mse_loss(network(features)[:, 0], score).backward()
            optimizer.step()
            schedule.step()
    return network.eval()


def _memory_of_training(work: Path) -> Row:
    X, ratings = _rated(AVA_ROWS)
    np.savez(work / "features", X=X.astype(np.float16))
    names = [f"a{number}" for number in range(11)]
    table = np.column_stack([np.arange(1, AVA_ROWS + 1), ratings])
    header = ",".join(["id", "score", *names])
    np.savetxt(work / "many.csv", table, "%.6g", ",", header=header, comments="")
    command = ["train", "features.npz", "many.csv", "--attributes", ",".join(names), "--epochs", 1]
    used = usage([*PRIVML, "aesthetics", *command], ONE_THREAD, work)
    return Row("aesthetics train, peak memory", f"{AVA_ROWS:,} x {WIDTH}, 11 attributes",
               used.gigabytes, target=4, unit="GB", interface="command",
               remark=f"one epoch, {used.cpu_seconds:.0f} CPU s in all")  # fmt: skip
