"""Architectural visual design principles: photos with up to three of nine labels, in order."""

import json
from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.text import read_text
from privml_cli.inputs.supervised import PARTS

LABELS = (
    "asymmetric", "color", "crystallographic", "flowing", "isolation", "progressive", "regular",
    "shape", "symmetric",
)  # fmt: skip
MOST_LABELS, NO_LABEL = 3, -1


def load(source: Source, domain: str) -> Dataset:
    """One domain with its own split. The first, second and third label rank 3, 2 and 1."""
    path = source.find("splitted_labels.json")
    text = read_text(path)
    try:
        domains = json.loads(text)
        if domain not in domains:
            raise InputError(f"{path} has no domain '{domain}'. {suggest(domain, domains)}")
        entries = [
            (name.replace("\\", "/"), PARTS[part], _ranks(labels, name, path))
            for part, photos in domains[domain].items()
            for name, labels in photos
        ]
        ids, split, ranks = map(np.array, zip(*entries, strict=True))
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{path} must map each domain's train, val and test to lists of [photo, labels]."
        ) from None
    photos = [path.parent / name for name in ids]
    data = Dataset(y=ranks, ids=ids, split=split, target_names=LABELS)
    return source.with_features(data, [photo if photo.is_file() else None for photo in photos])


def _ranks(labels: list[int], photo: str, path: Path) -> list[int]:
    given = [label for label in labels if label != NO_LABEL]
    if len(labels) > MOST_LABELS or not set(given) <= set(range(1, len(LABELS) + 1)):
        raise InputError(f"{path}: {photo} needs at most three labels from 1 to 9, not {labels}.")
    return [
        MOST_LABELS - given.index(label) if label in given else 0
        for label in range(1, len(LABELS) + 1)
    ]
