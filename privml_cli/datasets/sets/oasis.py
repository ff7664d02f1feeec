"""OASIS: 900 photos rated for valence and arousal (Kurdi et al.) and beauty (Brielmann, Pelli)."""

import shutil
from dataclasses import replace
from urllib.parse import quote

import numpy as np

from privml_cli.datasets.fetching import Fetch
from privml_cli.datasets.registry import matching
from privml_cli.datasets.releases import on_scale
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.backbones import Backbone
from privml_cli.features.extraction import extract
from privml_cli.features.photos import by_stem
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.table import read_table
from privml_cli.storage.files import replacing

STORED_FEATURES = ("dinov2-small", "resnet-50")
GRADES = np.arange(1, 8)


def load(source: Source, votes: bool) -> Dataset:
    """Beauty is the score; valence and arousal are the attributes. All map from 1..7 to 0..1.

    With `votes`, the counts of each beauty rating take the attributes' place.
    """
    affect = read_table(source.find("OASIS.csv"))
    beauty = read_table(source.find("means_per_image.csv"))
    ids = np.array([" ".join(name.split()) for name in affect.column("Theme").text.tolist()])
    categories = affect.column("Category").text
    if not np.array_equal(np.strings.replace(ids, " ", ""), beauty.column("Theme").text):
        raise InputError(
            f"{beauty.path} and {affect.path} must list the same photos in the same order. "
            "Run `privml data fetch oasis` again."
        )
    attributes = [on_scale(affect.column(name), 1, 7) for name in ("Valence_mean", "Arousal_mean")]
    data = Dataset(
        y=(on_scale(beauty.column("beauty_mean"), 1, 7) - 1) / 6,
        X_priv=(np.column_stack(attributes) - 1) / 6,
        ids=ids,
        groups=np.strings.rstrip(ids, "0123456789 "),
        target_names=("beauty",),
        priv_names=("valence", "arousal"),
        extras={"categories": dict(zip(ids.tolist(), categories.tolist(), strict=True))},
        notes=("The score is rated beauty, the attributes are valence and arousal, and photos of "
               "one theme stay on one side of a split.",),
    )  # fmt: skip
    if votes:
        ratings = read_matlab(source.find("corrData.mat"), ["corrData"])["corrData"]
        counts = (ratings[..., None] == GRADES).sum(axis=0, dtype=float)
        data = replace(data, X_priv=counts, priv_names=tuple(f"votes for {n}" for n in GRADES))
    photos = by_stem(source.files)
    return source.with_features(data, [photos.get(name) for name in ids])


def finish(fetch: Fetch) -> None:
    """Download the photos, store their features and delete them: some are explicit."""
    files = fetch.files()
    lacking = [name for name in STORED_FEATURES if not any(matching(files, [f"{name}.npz"]))]
    if backbones := [Backbone(name, fetch.device) for name in lacking]:
        ids = read_table(fetch.find("OASIS.csv")).column("Theme").text
        base = fetch.entry.downloads[0].url.rpartition("/")[0]
        names = [f"images/{name}.jpg" for name in ids]
        photos = fetch.get_many({name: f"{base}/{quote(name)}" for name in names})
        for backbone in backbones:
            found = extract(photos, backbone)
            with replacing(fetch.folder / "features" / f"{backbone.name}.npz") as draft:
                np.savez(draft, ids=ids[found.readable].tolist(), X=found.X)
    shutil.rmtree(fetch.folder / "images", ignore_errors=True)
