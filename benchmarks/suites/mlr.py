"""Multi-label ranking.

No package offers these methods, so the peers are their direct forms in torch, SciPy and Pillow.
The plain loop trains the same network with torch's DataLoader, AdamW and autocast. Both sides are
channels-last, and use bfloat16 where the CPU has it natively. A loss is timed forward and backward
on 64 items. As in Ranked MNIST, an item's number of labels is uniform.
The commands predict the images that they trained on, for a single epoch, so their scores are low.
`mlr train` fits twice, the first time to state a held-out score, and its script once.
"""

import tracemalloc
import warnings
from collections.abc import Iterator
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy import stats
from torch import Tensor, nn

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
    timed,
)
from benchmarks.peers import ranker, scenes
from privml_cli.algorithms import GMLRLoss, LSEPLoss, MultiLabelRanker
from privml_cli.algorithms.shared.devices import has_bfloat16
from privml_cli.datasets.digit_scenes import VARIANTS, Glyphs, random_scenes
from privml_cli.datasets.sets import digits
from privml_cli.datasets.source import Source
from privml_cli.metrics import ranking

BFLOAT16 = has_bfloat16("cpu")
PLAIN_LOOP = f"plain {'bfloat16' if BFLOAT16 else 'float32'} loop"


def measure() -> Iterator[Row]:
    for part in (_training, _losses, _metrics, _commands):
        yield from part()


def _ranks(items: int, labels: int, most: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    absent = labels - rng.integers(1, most + 1, (items, 1))
    return np.maximum(rng.random((items, labels)).argsort() + 1 - absent, 0)


def _training() -> Iterator[Row]:
    glyphs = Glyphs.of(digits.load(Source("digits", [])), "train")
    for name, count in [("gray-s", 3200), ("color-s", 3200)]:
        drawn = random_scenes(VARIANTS[name], glyphs, 64, count, np.random.default_rng(0))
        images, ranks = drawn.render(), drawn.ranks
        fit = partial(MultiLabelRanker(epochs=1, random_state=0).fit, images, ranks)
        row = race(
            "Training", f"one epoch of {count:,} {name} images", fit, PLAIN_LOOP,
            partial(ranker.fit, images, ranks, BFLOAT16), _alike_in_loss,
        )  # fmt: skip
        rates = f"{count / row.ours:,.0f} images a second against {count / row.theirs:,.0f}"
        yield replace(row, remark=rates)


def _alike_in_loss(ours: MultiLabelRanker, theirs: tuple[nn.Module, float]) -> None:
    np.testing.assert_allclose(sum(ours.diagnostics_.values()), theirs[1], rtol=0.15)


def _losses() -> Iterator[Row]:
    def step(loss, outputs: Tensor, ranks: Tensor) -> Tensor:
        return torch.autograd.grad(loss(outputs, ranks), outputs)[0]

    forms = [("GMLR", GMLRLoss(), ranker.dense_gmlr, 4), ("LSEP", LSEPLoss(), ranker.dense_lsep, 5)]
    for name, loss, dense, target in forms:
        for labels, most in [(10, 10), (100, 100), (1000, 20)]:
            ranks = torch.tensor(_ranks(64, labels, most), dtype=torch.float32)
            outputs = torch.randn(64, 2 * labels, generator=torch.manual_seed(0)).requires_grad_()
            ours, theirs = (partial(step, form, outputs, ranks) for form in (loss, dense))
            their_seconds, expected = timed(theirs)
            torch.testing.assert_close(ours(), expected, rtol=1e-3, atol=1e-6)
            if labels < 1000:
                their_seconds = cpu_seconds(theirs, 50)
            yield Row(
                f"Strong {name} loss", f"{labels:,} labels, up to {most} present",
                cpu_seconds(ours, 50), "dense K × K form", their_seconds,
                target=target if labels > 10 else 2,
                remark="" if labels > 10 else "both are the overhead of calls",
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
        yield race(
            "Six metrics", f"{rows:,} rows of 10 labels", lambda six=ours: six()[:2],
            "per-row SciPy loop (τb and ρ only)", theirs, agree(1e-6), target=100,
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
    with scratch() as folder:
        yield from _from_images_to_ranks(folder, 4000)


def _from_images_to_ranks(folder: Path, count: int) -> Iterator[Row]:
    case = f"{count:,} images"
    ours = privml(f"mlr generate color-s -o set --dataset digits --count {count}", folder)
    theirs = script(scenes.generate, folder, "theirs", count)
    truth, their_truth = (
        pd.read_csv(folder / f"{name}/ranks.csv", index_col=0) for name in ("set", "theirs")
    )
    assert abs((truth.values > 0).mean() - (their_truth.values > 0).mean()) < 0.06
    yield beside_script("mlr generate", case, ours, "Pillow", theirs)
    ours = privml("mlr train set set/ranks.csv -o m --features pixels --epochs 1", folder)
    theirs = script(ranker.train, folder, "set", BFLOAT16)
    yield beside_script("mlr train", f"{case}, one epoch", ours, "torch", theirs)

    def tau_b(printed: str) -> float:
        scores = frame(printed).dropna().pivot(index="item", columns="label", values="significance")
        scores = scores.reindex(index=truth.index, columns=range(10)).fillna(0)
        return ranking.tau_b(truth.values, scores.values)

    ours, theirs = privml("mlr predict m set", folder), script(ranker.predict, folder, "set")
    yield beside_script("mlr predict", case, ours, "torch", theirs, both("τb", tau_b))
