"""Divides rows into training and test rows. Every split in privml is made here."""

from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError


@dataclass(frozen=True)
class Fold:
    """Two masks over the rows. In time order, some rows are in neither."""

    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class FoldMaker:
    """Splits `rows` rows. Each array has one entry a row.

    Rows of one of the `units` never train and test together; see `copies.units_of`. The `strata`,
    such as classes, keep their proportions, and a unit counts with its commonest one. With `time`,
    later rows test earlier ones and nothing is random: rows of one moment stay on one side, and
    rows without a time only train.
    """

    rows: int
    units: np.ndarray | None = None
    strata: np.ndarray | None = None
    time: np.ndarray | None = None

    def holdout(self, share: float, rng: np.random.Generator) -> Fold:
        """Tests on that share of the units, or on the latest rows."""
        if self.time is not None:
            return self._forward(np.array([1 - share]))[0]
        places = self._shuffled(rng, least=2)
        count = places.max() + 1
        test = places < min(max(round(share * count), 1), count - 1)
        return Fold(~test, test)

    def folds(self, count: int, rng: np.random.Generator) -> list[Fold]:
        """Each unit is tested once.

        In time order the rows form `count` + 1 stretches, and each but the first tests all before.
        """
        if self.time is not None:
            return self._forward(np.arange(1, count + 1) / (count + 1))
        places = self._shuffled(rng, least=count)
        return _complements(places * count // (places.max() + 1), count)

    def unshuffled(self, count: int) -> list[Fold]:
        """Folds that follow the order of the rows within each stratum, as `StratifiedKFold`'s."""
        from sklearn.model_selection import StratifiedKFold

        index = self._unit_index(least=count)
        strata = self._unit_strata(index)
        numbers = np.empty(len(strata), int)
        for number, (_, test) in enumerate(StratifiedKFold(count).split(strata, strata)):
            numbers[test] = number
        return _complements(numbers[index], count)

    def _unit_index(self, least: int) -> np.ndarray:
        units = np.arange(self.rows) if self.units is None else self.units
        names, index = np.unique(units, return_inverse=True)
        if len(names) < least:
            raise InputError(
                f"The split needs {least} labelled rows or groups, and there are {len(names)}."
            )
        return index

    def _unit_strata(self, index: np.ndarray) -> np.ndarray:
        commonest = np.zeros(index.max() + 1, int)
        if self.strata is not None:
            names, strata = np.unique(self.strata, return_inverse=True)
            pairs, counts = np.unique(index * len(names) + strata, return_counts=True)
            units, strata = np.divmod(pairs[np.lexsort((-counts, pairs // len(names)))], len(names))
            commonest[:] = strata[np.unique(units, return_index=True)[1]]
        return commonest

    def _shuffled(self, rng: np.random.Generator, least: int) -> np.ndarray:
        """The place of each row's unit in a random order, any stretch of which is stratified."""
        index = self._unit_index(least)
        places = rng.permutation(index.max() + 1).astype(float)
        if self.strata is not None:
            strata = self._unit_strata(index)
            for stratum in np.unique(strata):
                own = np.flatnonzero(strata == stratum)
                places[own] = (places[own].argsort().argsort() + rng.uniform()) / len(own)
        return places.argsort().argsort()[index]

    def _forward(self, shares: np.ndarray) -> list[Fold]:
        """A fold for each cut, made as near to that share of the rows as equal times allow."""
        time = np.asarray(self.time, float)
        moments, sizes = np.unique(time[~np.isnan(time)], return_counts=True)
        if len(moments) <= len(shares):
            raise InputError(
                f"Splitting in time order needs {len(shares) + 1} different times, and there are "
                f"{len(moments)}."
            )
        before, cuts = (np.cumsum(sizes) - sizes) / sizes.sum(), [0]
        for number, share in enumerate(shares):
            nearest = int(np.abs(before - share).argmin())
            cuts.append(min(max(nearest, cuts[-1] + 1), len(moments) - len(shares) + number))
        starts = moments[cuts[1:]]
        return [
            self._kept_apart(Fold(~(time >= start), (time >= start) & (time < end)))
            for start, end in zip(starts, [*starts[1:], np.inf], strict=True)
        ]

    def _kept_apart(self, fold: Fold) -> Fold:
        """A unit on both sides of a cut keeps one side only: the latest of them keep the test's."""
        if self.units is None:
            return fold
        index = self._unit_index(least=2)
        early, late = np.bincount(index, fold.train), np.bincount(index, fold.test)
        both = np.flatnonzero((early > 0) & (late > 0))
        latest = both[np.argsort(early[both] / late[both], kind="stable")]
        tested = early == 0
        tested[latest[: int(np.ceil(len(both) * late.sum() / (early + late).sum()))]] = True
        kept = Fold(fold.train & ~tested[index], fold.test & tested[index])
        if not kept.train.any():
            raise InputError("Too few groups to keep them apart in time order. Drop the group.")
        return kept


def _complements(numbers: np.ndarray, count: int) -> list[Fold]:
    return [Fold(numbers != number, numbers == number) for number in range(count)]
