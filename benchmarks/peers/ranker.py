"""The ranking losses on all K x K pairs, and privml's small network in a plain loop."""

import csv
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from torch.special import log_ndtr
from torch.utils.data import DataLoader, TensorDataset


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


def layer(inputs, outputs, kernel, stride):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def small(channels, outputs):
    shapes = [(channels, 16, 5, 2), (16, 32, 3, 2), (32, 64, 3, 1), (64, 96, 3, 2)]
    return nn.Sequential(
        *(layer(*shape) for shape in shapes), nn.Conv2d(96, 128, 3, padding=1, bias=False),
        nn.AdaptiveMaxPool2d(1), nn.Flatten(), nn.BatchNorm1d(128), nn.ReLU(),
        nn.Linear(128, 256), nn.ReLU(), nn.Linear(256, outputs),
    )  # fmt: skip


def fit(images, ranks, bfloat16):
    """The network after one epoch, and the mean loss over the last tenth of that."""
    torch.manual_seed(0)
    network = small(images.shape[-1], 2 * ranks.shape[1]).to(memory_format=torch.channels_last)
    pixels = torch.tensor(images)
    loader = DataLoader(TensorDataset(pixels, torch.tensor(ranks)), 64, shuffle=True)
    optimizer = torch.optim.AdamW(network.parameters(), 4e-3, weight_decay=0.02)
    steps, losses = len(loader), []
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(10 * (step + 1) / steps, (1 - step / steps) / 0.9, 1)
    )
    for x, y in loader:
        with torch.autocast("cpu", enabled=bfloat16):
            outputs = network(x.permute(0, 3, 1, 2) / 255)
        loss = dense_gmlr(outputs.float(), y)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
    return network.eval(), float(np.mean(losses[-steps // 10 :]))


def read(paths):
    return np.stack([Image.open(path).convert("RGB") for path in paths])


def train(folder, bfloat16):
    _, *rows = csv.reader(Path(folder, "ranks.csv").read_text().splitlines())
    images, ranks = read(Path(folder, row[0]) for row in rows), np.array(rows)[:, 1:].astype(int)
    torch.save(fit(images, ranks, bfloat16)[0], "peer.pt")


@torch.inference_mode()
def predict(folder):
    network, paths = torch.load("peer.pt", weights_only=False), sorted(Path(folder).glob("*.png"))
    pixels = torch.tensor(read(paths)).permute(0, 3, 1, 2)
    means, log_variances = torch.cat([network(x / 255) for x in pixels.split(256)]).chunk(2, dim=1)
    print("item,label,significance,uncertainty")
    for path, own, spread in zip(
        paths, means.tolist(), (log_variances / 2).exp().tolist(), strict=True
    ):
        for label in sorted(range(len(own)), key=own.__getitem__, reverse=True):
            if own[label] > 0:
                print(f"{path.name},{label},{own[label]:.5g},{spread[label]:.5g}")
