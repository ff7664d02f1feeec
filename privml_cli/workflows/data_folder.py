"""Looks after the sets in the data folder: what is here, and fetching, adding and removing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from privml_cli.datasets import adding
from privml_cli.datasets.registry import Entry, entry_for
from privml_cli.datasets.request import LocalSet
from privml_cli.errors import InputError
from privml_cli.runner.inspector import Inspector


@dataclass(frozen=True)
class SetState:
    entry: Entry
    status: str  #: built in, present, labels only, broken, incomplete, partly fetched or absent
    problem: str = ""  #: what is wrong or lacking, if some of the set is here

    @property
    def is_usable(self) -> bool:
        return self.status in {"built in", "present", "labels only"}


@dataclass(frozen=True)
class Verification:
    state: SetState
    files: dict[str, str]  #: for each pinned file: ok, changed or absent


def state_of(name: str) -> SetState:
    """A set is present only if its loader loads it. That is tried once for each state of it."""
    entry = entry_for(name)
    status = entry.status()
    if status in {"present", "labels only"} and (fault := Inspector().fault(LocalSet(entry))):
        return SetState(entry, "broken", fault)
    if status in {"labels only", "incomplete"}:
        lacking = ", ".join(entry.lacking(entry.files(), "*"))
        return SetState(entry, status, f"It still lacks {lacking}: {entry.remedy()}.")
    return SetState(entry, status)


def fetch_set(name: str, device: str = "cpu") -> SetState:
    """Download what the set lacks. `device` extracts the features of photos that are not kept."""
    from privml_cli.datasets.fetching import fetch

    fetch(entry_for(name), device)
    return state_of(name)


def add_set(name: str, paths: Sequence[Path]) -> SetState:
    """Copy files and folders, and unpack archives, into the set's folder."""
    adding.add(entry_for(name), paths)
    return state_of(name)


def removable(name: str) -> Entry:
    entry = entry_for(name)
    if entry.kind == "builtin":
        raise InputError(f"{name} is built in and has no files.")
    if entry.part_of:
        raise InputError(f"{name} lies in the folder of {entry.part_of}. Remove that set.")
    return entry


def remove_set(name: str) -> SetState:
    adding.remove(removable(name))
    return state_of(name)


def verify_set(name: str) -> Verification:
    entry = entry_for(name)
    files = entry.files()
    kept = [download for download in entry.downloads if not download.unpacked]
    return Verification(state_of(name), {each.path: each.state_among(files) for each in kept})
