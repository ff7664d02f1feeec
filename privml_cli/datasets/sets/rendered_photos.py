"""Generated pictures of a disc on a textured ground, scored by a formula. No network is needed."""

import numpy as np

from privml_cli.datasets.dataset import Dataset
from privml_cli.datasets.source import Source

SIDE = 48
ATTRIBUTES = ("light", "vivid colour", "rule of thirds", "contrast")


def load(source: Source, photos: int, seed: int) -> Dataset:
    rng = np.random.default_rng(seed)
    light, vivid, contrast = rng.uniform(size=(3, photos))
    centres = rng.uniform(0.2, 0.8, (photos, 2))
    off_thirds = np.linalg.norm(np.abs(centres - 0.5) - 1 / 6, axis=1)
    attributes = np.column_stack([light, vivid, 1 - off_thirds / off_thirds.max(), contrast])
    score = attributes @ [0.3, 0.25, 0.3, 0.15] + rng.normal(0, 0.06, photos)
    pictures = _render(light, vivid, contrast, centres, rng)
    return Dataset(
        X=_describe(pictures),
        y=score.clip(0, 1),
        X_priv=attributes,
        ids=np.array([f"picture-{number}" for number in range(photos)]),
        target_names=("score",),
        priv_names=ATTRIBUTES,
        extras={"pictures": np.rint(255 * pictures).astype(np.uint8)},
    )


def _render(
    light: np.ndarray,
    vivid: np.ndarray,
    contrast: np.ndarray,
    centres: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    n = len(light)
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1, SIDE)] * 2, indexing="ij"), axis=-1)
    distance = np.linalg.norm(grid - centres[:, None, None], axis=-1)
    disc = np.clip((rng.uniform(0.1, 0.2, (n, 1, 1)) - distance) * SIDE, 0, 1)[..., None]
    hues = rng.uniform(size=(2, n, 1)) + np.arange(3) / 3
    ground, subject = 1 + 0.6 * vivid[:, None] * np.cos(2 * np.pi * hues)
    subject = subject * (1.15 + 0.6 * contrast[:, None])
    waves = np.einsum("ijc,nc->nij", grid, rng.normal(0, 8, (n, 2)))
    texture = 1 + 0.15 * np.sin(waves + rng.uniform(0, 2 * np.pi, (n, 1, 1)))[..., None]
    picture = disc * subject[:, None, None] + (1 - disc) * texture * ground[:, None, None]
    return (picture * (0.2 + 0.35 * light)[:, None, None, None]).clip(0, 1)


def _describe(pictures: np.ndarray) -> np.ndarray:
    """Brightness, colourfulness and local contrast in each block of a 6 x 6 grid."""
    blocks = pictures.reshape(len(pictures), 6, SIDE // 6, 6, SIDE // 6, 3)
    grey = blocks.mean(axis=-1)
    maps = [grey.mean(axis=(2, 4)), blocks.std(axis=-1).mean(axis=(2, 4)), grey.std(axis=(2, 4))]
    return np.hstack([m.reshape(len(pictures), -1) for m in maps]).astype(np.float32)
