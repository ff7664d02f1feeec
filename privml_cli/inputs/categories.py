"""Which cells of a column name the same category or class, and which name none."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import abridge
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.numerals import MISSING, readings
from privml_cli.inputs.yes_no import WORDS

log = logging.getLogger(__name__)
_GENOTYPE = re.compile(r"([a-z])\1", re.I)


@dataclass(frozen=True)
class Categories:
    """`names` are in order, each as it is first typed. `codes` has each row's place, or −1."""

    names: list[str]
    codes: np.ndarray


def categories_of(
    column: Column, keep_case: Callable[[str], object] = _GENOTYPE.fullmatch
) -> Categories:
    """Letter case and spacing make no other category, but in the texts that `keep_case` picks."""
    texts = column.distinct.texts
    keys = {text: (name_key(text), text if keep_case(text) else "") for text in _given(texts)}
    first = {key: text for text, key in reversed(keys.items())}
    ordered = sorted(first, key=lambda key: (_number_or_last(key[0]), key))
    place = {key: code for code, key in enumerate(ordered)}
    codes = column.each(lambda text: place[keys[text]] if text in keys else -1)
    return Categories([first[key] for key in ordered], codes)


def classes_of(column: Column) -> Categories:
    """Class labels, of which `a` and `A` are two. Says what it took for no label."""
    words = {fold(text) for text in _given(column.distinct.texts)}
    is_word = words <= WORDS.keys() or words <= {"m", "f"}
    classes = categories_of(column, lambda text: len(text) <= 2 and text.isalpha() and not is_word)
    if len(passed := column.text[(classes.codes < 0) & (column.text != "")]):
        spellings = abridge(f"'{text}'" for text in dict.fromkeys(passed.tolist()))
        log.info("%s: %d cells of %s are no label.", column.place(), len(passed), spellings)
    folded = list(map(fold, classes.names))
    if len(set(folded)) < len(folded):
        alike = abridge(f"'{name}'" for name in classes.names if folded.count(fold(name)) > 1)
        log.info("%s: %s differ in letter case, and are different classes.", column.place(), alike)
    return classes


def codes_among(column: Column, names: Sequence[str]) -> np.ndarray:
    """Each cell's place in `names`, by itself: NaN where it is missing, and −1 if it is none."""
    places: dict[str, set[int]] = {}
    for code, name in enumerate(names):
        for form in {name_key(name), name_key(name).lstrip("0")}:
            places.setdefault(form, set()).add(code)
    exact = {name: code for code, name in enumerate(names)}

    def code_of(text: str) -> float:
        if text in exact:
            return exact[text]
        if fold(text) in MISSING:
            return np.nan
        alike = places.get(name_key(text), ())
        return min(alike) if len(alike) == 1 else -1

    return column.each(code_of).astype(float)


def name_key(text: str) -> str:
    """What the spellings of one name share. A data frame with gaps writes 7 as `7.0`."""
    return whole[1] if (whole := re.fullmatch(r"(-?\d+)\.0+", text)) else fold(text)


def _given(texts: Sequence[str]) -> list[str]:
    """`NA` is a name among two-letter codes, and `-` among signs. Otherwise they are missing."""
    given = [text for text in texts if fold(text) not in MISSING]
    are_codes = all(re.fullmatch(r"[A-Z]{2,}", text) and fold(text) not in WORDS for text in given)
    names = set(given)
    if given and are_codes and 2 * sum(len(text) == 2 for text in given) >= len(given):
        names.add("NA")
    if any(re.fullmatch(r"[-+/±]+", text) for text in given):
        names.add("-")
    return [text for text in texts if text in names]


def _number_or_last(key: str) -> float:
    return readings(key).get(".", np.inf) if key[:1] in "-.0123456789" else np.inf
