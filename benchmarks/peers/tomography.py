"""Fan-beam CT with the ASTRA toolbox, which has no total variation on a CPU and no ray masks.

So the open rays' rows are cut from its sparse matrix, and Chambolle and Pock's method runs on that.
"""

import json

import numpy as np
from PIL import Image

REFINE, PHOTONS, WATER = 4, 1e6, 0.02 * 240  #: as in privml; the last is for the image's width


def operator(size, every=1, refine=1):
    """360 views of 192 bins for 128 pixels a side. `refine` divides both pixels and bins."""
    import astra

    views, half = round(360 * size / 128), size / 2
    angles = 2 * np.pi * np.arange(0, views, every) / views
    bins = 3 * size // 2 * refine
    rays = astra.create_proj_geom("fanflat", 2 / refine, bins, angles, 2 * size, 2 * size)
    grid = astra.create_vol_geom(size * refine, size * refine, -half, half, -half, half)
    return astra.OpTomo(astra.create_projector("line_fanflat", rays, grid))


def matrix(size, mask):
    import astra

    whole = operator(size)
    A = astra.matrix.get(stored := astra.projector.matrix(whole.proj_id))[mask.ravel()]
    astra.matrix.delete(stored)
    return A


def total_variation(A, b, size, steps=400):
    weight, balance, b = len(b) / 5000, size / 16, b.astype(np.float32)
    sigma = 1 / (A @ np.ones(size**2, np.float32)).clip(min=1e-12)
    tau = 1 / ((A.T @ np.ones_like(b)).reshape(size, size) + 4 * balance)
    x = ahead = np.zeros((size, size), np.float32)
    p, q = np.zeros_like(b), np.zeros((2, size, size), np.float32)
    for _ in range(steps):
        p = (p + sigma * (A @ ahead.ravel() - b)) / (1 + sigma)
        q[0, :-1] += balance / 2 * np.diff(ahead, axis=0)
        q[1, :, :-1] += balance / 2 * np.diff(ahead, axis=1)
        q *= weight / np.sqrt(q[0] ** 2 + q[1] ** 2).clip(min=weight)
        divergence = q[0] - np.roll(q[0], 1, 0) + q[1] - np.roll(q[1], 1, 1)
        moved = (x - tau * ((A.T @ p).reshape(size, size) - divergence)).clip(min=0)
        x, ahead = moved, 2 * moved - x
    return x


def scan(file, size):
    """Simulates one random ray in 8 on a finer grid, with noise, and rebuilds the image."""
    image, rng = Image.open(file), np.random.default_rng(0)
    fine, truth = (np.array(image.resize((s, s), Image.BOX)) for s in (REFINE * size, size))
    lines = operator(size, refine=REFINE).FP(fine).reshape(-1, REFINE).mean(axis=1)
    mask, water = rng.permutation(len(lines)) % 8 == 0, WATER / size
    rays = -np.log(rng.poisson(PHOTONS * np.exp(-water * lines[mask])).clip(1) / PHOTONS) / water
    error = total_variation(matrix(size, mask), rays, size) - truth
    print(json.dumps({"error": float(np.linalg.norm(error) / np.linalg.norm(truth))}))
