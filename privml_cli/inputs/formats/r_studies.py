"""Expression studies in an R data file: matrices or data frames, alone or in lists."""

import bz2
import gzip
import lzma
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.formats.bio_extra import library_for
from privml_cli.inputs.layers import MIN_SAMPLES, Study
from privml_cli.storage.archives import check_growth

REMEDY = f"Save matrices of numbers, with gene names on the rows and {MIN_SAMPLES} or more columns."
#: R's three compressions, by their first two bytes.
OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
SEQUENCES = (b"compact_intseq", b"compact_realseq")
CHUNK = 2**20


def read_r_studies(path: Path) -> list[Study]:
    rdata = library_for(path, "rdata")
    try:
        check_growth(path, _unpacked_sizes(path))
        with warnings.catch_warnings(action="ignore"):
            objects = rdata.read_rda(
                path, default_encoding="utf8", altrep_constructor_dict=_limited(path, rdata)
            )
    except InputError:
        raise
    except Exception as error:  # the parser has no error type of its own
        raise InputError(f"{path} cannot be read as R data ({error}). Use R's save().") from None
    if not (studies := [_study(path, name, table) for name, table in _tables("", objects)]):
        raise InputError(f"{path} holds no expression table. {REMEDY}")
    return studies


def _unpacked_sizes(path: Path) -> Iterator[int]:
    with path.open("rb") as file:
        opener = OPENERS.get(file.read(2))
    if opener:
        with opener(path) as file:
            if file.peek(2)[:2] in OPENERS:  # rdata would unpack that too
                raise ValueError("it is compressed twice")
            while piece := file.read(CHUNK):
                yield len(piece)


def _limited(path: Path, rdata: Any) -> dict[bytes, Callable[[Any], Any]]:
    """R stores a sequence such as 1:1e9 as its length, start and step, which rdata expands."""
    usual, total = rdata.parser.DEFAULT_ALTREP_MAP, 0

    def expand(name: bytes, state: Any) -> Any:
        nonlocal total
        total += 8 * abs(int(state.value[0]))
        check_growth(path, [total])
        return usual[name](state)

    return {**usual, **{name: partial(expand, name) for name in SEQUENCES}}


def _tables(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _tables(str(key), item)
    elif isinstance(value, list):
        for position, item in enumerate(value, 1):
            yield from _tables(f"{name} {position}", item)
    elif getattr(value, "ndim", 0) == 2:
        yield name, value


def _study(path: Path, name: str, table: Any) -> Study:
    """rdata gives an xarray for a matrix with names, and a pandas frame for a data frame."""
    try:
        frame = table.to_pandas() if hasattr(table, "dims") else table
        genes, levels = list(frame.index), frame.to_numpy(float, na_value=np.nan)
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"{path}: '{name}' is no expression table. {REMEDY}") from None
    named = all(isinstance(gene, str) for gene in genes)
    if not named or levels.shape[1] < MIN_SAMPLES or np.isinf(levels).any():
        raise InputError(f"{path}: '{name}' is no expression table. {REMEDY}")
    if repeated := [gene for gene, count in Counter(genes).items() if count > 1]:
        raise InputError(f"{path}: '{name}' has '{repeated[0]}' twice. Give each gene one row.")
    return Study(name, list(map(str, genes)), levels)
