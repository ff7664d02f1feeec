"""What travels between the planner, the workers and the cache."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

#: A metric, the coordinates that the protocol adds, and the value; None where it is undefined.
Score = tuple[str, dict[str, Any], float | str | None]


@dataclass(frozen=True)
class Trial:
    """One method on one split: the unit of caching, of parallel work and of resuming."""

    key: str
    protocol: str
    options: dict[str, Any]
    task: dict[str, Any]
    folders: tuple[Path, ...]
    references: tuple[str, ...]  #: the code that runs
    code: str  #: its digest


@dataclass(frozen=True)
class Record:
    scores: list[Score]
    without_blocks: list[list[float | None] | None]  #: for each score, if it has blocks
    diagnostics: list[Score]
    notes: list[str]
    seconds: float


@dataclass(frozen=True)
class SideFiles:
    """The files that a trial's code opened by itself."""

    states: dict[str, str] = field(default_factory=dict)  #: a digest of each, by its full path
    place: str = ""  #: a digest of the working folder and the spec's


@dataclass(frozen=True)
class Finished:
    key: str
    record: Record | None = None
    artifacts: bytes = b""
    error: str = ""
    side_files: SideFiles = field(default_factory=SideFiles)
