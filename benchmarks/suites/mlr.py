"""Multi-label ranking.

No package offers these methods, so the peers are their direct forms in torch, SciPy and Pillow.
The plain loop trains the same network in float32 with torch's DataLoader and AdamW. Ours uses
bfloat16 where the CPU has it natively, as this one does; elsewhere the gain is smaller. A loss is
timed forward and backward on 64 items. As in Ranked MNIST, an item's number of labels is uniform.
"""

import tempfile
import tracemalloc
import warnings
from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from pathlib import Path

import numpy as np
import torch
from scipy import stats
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from torch.special import log_ndtr
from torch.utils.data import DataLoader, TensorDataset

from benchmarks.harness import PRIVML, Row, cpu_seconds, usage
from privml_cli.algorithms import GMLRLoss, LSEPLoss, MultiLabelRanker
from privml_cli.algorithms.ranking.networks import small
from privml_cli.datasets.digit_scenes import VARIANTS, Glyphs, random_scenes
from privml_cli.datasets.sets import digits
from privml_cli.datasets.source import Source
from privml_cli.metrics import ranking


def measure() -> Iterator[Row]:
    for part in (_training, _losses, _metrics, _commands):
        yield from part()


def _ranks(items: int, labels: int, most: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    absent = labels - rng.integers(1, most + 1, (items, 1))
    return np.maximum(rng.random((items, labels)).argsort() + 1 - absent, 0)


def dense_gmlr(outputs: Tensor, ranks: Tensor) -> Tensor:
    mean, log_variance = outputs.chunk(2, dim=1)
    variance, ordered = log_variance.exp(), ranks[:, :, None] > ranks[:, None]
    gaps = (mean[:, :, None] - mean[:, None]) / (variance[:, :, None] + variance[:, None]).sqrt()
    sides = mean.where(ranks > 0, -mean) / variance.sqrt()
    return -log_ndtr(sides).mean() - (log_ndtr(gaps) * ordered).sum() / ordered.sum()


def dense_lsep(outputs: Tensor, ranks: Tensor) -> Tensor:
    scores, thresholds = outputs.chunk(2, dim=1)
    gaps = (scores[:, None] - scores[:, :, None]).where(ranks[:, :, None] > ranks[:, None], -np.inf)
    present = binary_cross_entropy_with_logits(scores.detach() - thresholds, (ranks > 0).float())
    return pad(gaps.flatten(1), (1, 0)).logsumexp(dim=1).mean() + present


def plain_loop(images: np.ndarray, ranks: np.ndarray) -> float:
    """One epoch; returns the mean loss over its last tenth."""
    torch.manual_seed(0)
    network = small(images.shape[-1], 2 * ranks.shape[1])
    last = nn.Conv2d(96, 128, 3, padding=1, bias=False)
    network.trunk[-3] = nn.Sequential(last, nn.AdaptiveMaxPool2d(1), nn.Flatten())
    pixels = torch.tensor(images).permute(0, 3, 1, 2).contiguous()
    loader = DataLoader(TensorDataset(pixels, torch.tensor(ranks)), 64, shuffle=True)
    optimizer = torch.optim.AdamW(network.parameters(), 4e-3, weight_decay=0.02)
    steps, losses = len(loader), []
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(10 * (step + 1) / steps, (1 - step / steps) / 0.9, 1)
    )
    for x, y in loader:
        loss = dense_gmlr(network(x / 255), y)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
    return float(np.mean(losses[-steps // 10 :]))


def _training() -> Iterator[Row]:
    glyphs = Glyphs.of(digits.load(Source("digits", [])), "train")
    for name, count in [("gray-s", 640), ("gray-s", 6400), ("color-s", 6400)]:
        scenes = random_scenes(VARIANTS[name], glyphs, 64, count, np.random.default_rng(0))
        images, ranks = scenes.render(), scenes.ranks
        fit = partial(MultiLabelRanker(epochs=1, random_state=0).fit, images, ranks)
        plain = partial(plain_loop, images, ranks)
        np.testing.assert_allclose(sum(fit().diagnostics_.values()), plain(), rtol=0.15)
        in_turn = [(cpu_seconds(fit, 1), cpu_seconds(plain, 1)) for _ in range(3)]
        ours, theirs = np.min(in_turn, axis=0).tolist()
        yield Row(
            "Training", f"one epoch of {count:,} {name} images", ours, "plain float32 loop", theirs,
            target=2, remark=f"{count / ours:,.0f} images a second against {count / theirs:,.0f}",
        )  # fmt: skip


def _losses() -> Iterator[Row]:
    def step(loss, outputs: Tensor, ranks: Tensor) -> Tensor:
        return torch.autograd.grad(loss(outputs, ranks), outputs)[0]

    forms = [("GMLR", GMLRLoss(), dense_gmlr, 4), ("LSEP", LSEPLoss(), dense_lsep, 5)]
    for name, loss, dense, target in forms:
        for labels, most, repeats in [(10, 10, 50), (100, 100, 20), (1000, 20, 1)]:
            ranks = torch.tensor(_ranks(64, labels, most), dtype=torch.float32)
            outputs = torch.randn(64, 2 * labels, generator=torch.manual_seed(0)).requires_grad_()
            ours, theirs = (partial(step, form, outputs, ranks) for form in (loss, dense))
            torch.testing.assert_close(ours(), theirs(), rtol=1e-3, atol=1e-6)
            yield Row(
                f"Strong {name} loss", f"{labels:,} labels, up to {most} present",
                cpu_seconds(ours, repeats), "dense K × K form", cpu_seconds(theirs, repeats),
                target=target if labels > 10 else None,
                remark="" if labels > 10 else "both are call overhead, 1% of a training step",
            )  # fmt: skip


def scipy_loop(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """τ_b and ρ only, as SciPy has no γ."""
    with warnings.catch_warnings(action="ignore"):
        rows = [
            (stats.kendalltau(r, s).statistic, stats.spearmanr(r, s).statistic)
            for r, s in zip(truth, scores, strict=True)
        ]
    return np.nan_to_num(rows).mean(axis=0)


def all_six(truth: np.ndarray, scores: np.ndarray) -> list[float]:
    others = (ranking.hamming, ranking.max1, ranking.f1)
    return [*astuple(ranking.agreement(truth, scores)), *(f(truth, scores) for f in others)]


def _scored(items: int, labels: int) -> tuple[np.ndarray, np.ndarray]:
    truth = _ranks(items, labels, labels)
    noise = np.random.default_rng(1).normal(size=truth.shape)
    return truth.astype(np.int16), np.maximum(truth + noise - 1, 0, dtype=np.float32)


def _metrics() -> Iterator[Row]:
    for rows in (1000, 10_000):
        ours, theirs = (partial(f, *_scored(rows, 10)) for f in (all_six, scipy_loop))
        np.testing.assert_allclose(ours()[:2], theirs(), rtol=1e-6)
        yield Row(
            "Six metrics", f"{rows:,} rows of 10 labels", cpu_seconds(ours),
            "per-row SciPy loop (τb and ρ only)", cpu_seconds(theirs, 1), target=100,
        )  # fmt: skip
    truth, scores = (np.tile(side, (100, 1)) for side in _scored(1000, 1000))
    tracemalloc.start()
    seconds = cpu_seconds(partial(all_six, truth, scores), 1)
    peak = tracemalloc.get_traced_memory()[1] / 1e9
    tracemalloc.stop()
    case = "100,000 rows of 1,000 labels"
    yield Row("Six metrics", case, seconds)
    yield Row("Six metrics", case, peak, target=0.1, unit="GB", remark="beyond the input's 0.6 GB")


def _commands() -> Iterator[Row]:
    for count in (640, 6400):
        with tempfile.TemporaryDirectory() as folder:
            commands = {
                "generate": ["color-s", "-o", "set", "--dataset", "digits", "--count", count],
                "train": ["set", "set/ranks.csv", "-o", "m", "--features", "pixels", "--epochs", 1],
                "predict": ["m", "set", "-o", "labels.csv"],
            }
            for name, arguments in commands.items():
                env = {"PRIVML_CACHE": Path(folder, name), "OMP_NUM_THREADS": 1}
                used = usage([*PRIVML, "mlr", name, *arguments], env, Path(folder))
                case = f"{count:,} images" + ", one epoch" * (name == "train")
                yield Row(f"privml mlr {name}", case, used.cpu_seconds, interface="command")
