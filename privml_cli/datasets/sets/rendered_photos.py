"""Generated pictures of a disc on a textured ground, scored by a formula. No network is needed."""

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

SIDE = 48
ATTRIBUTES = ("light", "vivid colour", "rule of thirds", "contrast")
COLOURS = ("Red", "Green", "Blue")
GRADES, VOTERS = 10, 50


def load(source: Source, photos: int, seed: int, votes: bool) -> Dataset:
    """A picture's category is its ground's colour. With `votes`, simulated ones are the PI."""
    rng = np.random.default_rng(seed)
    light, vivid, contrast = rng.uniform(size=(3, photos))
    centres, hues = rng.uniform(0.2, 0.8, (photos, 2)), rng.uniform(size=(2, photos, 1))
    off_thirds = np.linalg.norm(np.abs(centres - 0.5) - 1 / 6, axis=1)
    attributes = np.column_stack([light, vivid, 1 - off_thirds / off_thirds.max(), contrast])
    score = (attributes @ [0.3, 0.25, 0.3, 0.15] + rng.normal(0, 0.06, photos)).clip(0, 1)
    tints = np.cos(2 * np.pi * (hues + np.arange(3) / 3))
    pictures = _render(light, 1 + 0.6 * vivid[:, None] * tints, contrast, centres, rng)
    ballots = rng.binomial(GRADES - 1, score, (VOTERS, photos))
    counts = (ballots[..., None] == np.arange(GRADES)).sum(axis=0, dtype=float)
    ids = [f"picture-{number}" for number in range(photos)]
    colours = (COLOURS[channel] for channel in tints[0].argmax(axis=1))
    return Dataset(
        X=_describe(pictures),
        y=score,
        X_priv=counts if votes else attributes,
        ids=np.array(ids),
        target_names=("score",),
        priv_names=tuple(f"votes for {n + 1}" for n in range(GRADES)) if votes else ATTRIBUTES,
        extras={
            "pictures": dict(zip(ids, np.rint(255 * pictures).astype(np.uint8), strict=True)),
            "categories": dict(zip(ids, colours, strict=True)),
        },
    )


def _render(
    light: np.ndarray,
    colours: np.ndarray,
    contrast: np.ndarray,
    centres: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    n = len(light)
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1, SIDE)] * 2, indexing="ij"), axis=-1)
    distance = np.linalg.norm(grid - centres[:, None, None], axis=-1)
    disc = np.clip((rng.uniform(0.1, 0.2, (n, 1, 1)) - distance) * SIDE, 0, 1)[..., None]
    ground, subject = colours[0], colours[1] * (1.15 + 0.6 * contrast[:, None])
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
