"""Finds and fetches the data that some tables lack, before any of them runs."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from privml_cli.datasets.registry import Entry
from privml_cli.errors import InputError
from privml_cli.runner.selection import select
from privml_cli.spec.model import Spec

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MissingSet:
    entry: Entry
    is_vital: bool  #: without it, one of the tables has no real data


def missing_sets(specs: Iterable[Spec], datasets: Sequence[str] = ()) -> list[MissingSet]:
    """The sets that a fetch would add to these tables, or to their `datasets` columns."""
    entries: dict[str, Entry] = {}
    vital: set[str] = set()
    for spec in specs:
        try:
            selection = select(spec, datasets)
        except InputError:  # that table says so itself, when it runs
            continue
        entries |= selection.fetchable
        if not selection.has_real_data:
            vital.update(selection.fetchable)
    return [MissingSet(entries[name], name in vital) for name in sorted(entries)]


def fetch_what_comes(entries: Iterable[Entry], device: str = "cpu") -> None:
    """Fetch each set in turn. One that fails is logged, and does not hold up the others."""
    for entry in entries:
        from privml_cli.datasets.fetching import fetch

        try:
            fetch(entry, device)
        except (InputError, OSError) as error:
            log.warning("%s Going on without %s.", error, entry.name)
