"""The eight dynamic markings of a score, beside as many bands of measured loudness."""

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.task import Task

MARKINGS = {
    "ppp": ("pianississimo", "as soft as possible"),
    "pp": ("pianissimo", "very soft"),
    "p": ("piano", "soft"),
    "mp": ("mezzo-piano", "fairly soft"),
    "mf": ("mezzo-forte", "fairly loud"),
    "f": ("forte", "loud"),
    "ff": ("fortissimo", "very loud"),
    "fff": ("fortississimo", "as loud as possible"),
}


class DynamicMarkings(Protocol):
    """For each `marking`: its `name`, its `meaning`, and the mean `arousal` of one band of songs.

    The bands are equal parts of the set, from its softest songs to its loudest.
    """

    def splits(self, data: Dataset) -> list[str]:
        if "loudness" not in data.priv_names or "arousal" not in data.target_names:
            raise InputError("This protocol needs the PI `loudness` and the target `arousal`.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        return f"{len(data):,} songs."

    def run(self, data: Dataset, task: Task) -> Outcome:
        loudness = data.X_priv[:, data.priv_names.index("loudness")]
        arousal = data.y.reshape(len(data), -1)[:, data.target_names.index("arousal")]
        known = ~np.isnan(loudness + arousal)
        bands = np.array_split(arousal[known][loudness[known].argsort(stable=True)], len(MARKINGS))
        outcome = Outcome()
        for (marking, (name, meaning)), band in zip(MARKINGS.items(), bands, strict=True):
            outcome.add("name", name, marking=marking)
            outcome.add("meaning", meaning, marking=marking)
            outcome.add("arousal", band.mean(), marking=marking)
        return outcome
