"""The catalogue: one YAML file a data set, saying what it is and which files make it present."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Literal

from privml_cli.errors import InputError, suggest
from privml_cli.spec.documents import read_document
from privml_cli.storage.changes import checksum
from privml_cli.storage.files import data_folder, files_under
from privml_cli.vocabulary import Kind, OneOrMore, Strict, Text

CATALOG = Path(__file__).parent / "catalog"


class Download(Strict):
    path: str
    url: str
    sha256: str
    bytes: int
    repacked: list[str] = []  #: checksums of other archives with the same content
    unpacked: bool = False  #: an archive that the set's `finish` gets, unpacks and deletes

    def state_among(self, files: list[Path]) -> Literal["ok", "changed", "absent"]:
        if (path := next(iter(matching(files, [self.path])), None)) is None:
            return "absent"
        return "ok" if checksum(path) in (self.sha256, *self.repacked) else "changed"


class Entry(Strict):
    """One data set. A pattern matches the end of a path, at any depth and in any letter case."""

    name: str
    label: Text
    kind: Kind
    summary: str
    credit: str = ""
    terms: str = ""
    loader: str  #: `module:function`, called with a `Source` and the options
    options: dict[str, Any] = {}  #: what a spec may set or vary, with the defaults
    features: str | None = None  #: the features' name where a spec has no say in them
    requires: list[OneOrMore[str]] = []  #: one pattern of each group must match
    media: OneOrMore[str] = []  #: what features are extracted from; `features/*.npz` stands in
    media_of: dict[str, OneOrMore[str]] = {}  #: by features, where not all of `media` serve
    optional: OneOrMore[str] = []  #: files that a user may add, which the loader then reads
    part_of: str = ""  #: the set whose folder holds this one's files
    downloads: list[Download] = []
    finish: str | None = None  #: `module:function` that completes a fetch, given a `Fetch`
    finish_bytes: int = 0
    manual: str = ""  #: where to get what cannot be fetched
    caution: str = ""  #: a reason to fetch the set only by name or at the prompt

    @property
    def folder(self) -> Path:
        return data_folder() / (self.part_of or self.name)

    @property
    def unfinished_folder(self) -> Path:
        return data_folder() / ".unfinished" / self.name

    @property
    def fetchable(self) -> bool:
        return bool(self.downloads or self.finish)

    @property
    def download_bytes(self) -> int:
        return sum(download.bytes for download in self.downloads) + self.finish_bytes

    @property
    def size(self) -> str:
        return f"{self.download_bytes / 1e6:.1f} MB"

    def files(self) -> list[Path]:
        return [] if self.kind == "builtin" else files_under(self.folder)

    def lacking(self, files: list[Path], features: str | None = None) -> list[str]:
        """The patterns that no file matches, of those that a run with `features` needs."""
        groups = list(self.requires)
        if features and self.media:
            groups.append([*self.media_of.get(features, self.media), f"features/{features}.npz"])
        return [group[0] for group in groups if not any(matching(files, group))]

    def fetch_suffices(self, features: str | None) -> bool:
        """Whether a fetch alone makes the set usable with those features."""
        pinned = [self.folder / download.path for download in self.downloads]
        needs_manual = self.manual and features and self.media and self.lacking(pinned, features)
        return self.fetchable and not needs_manual

    def status(self) -> str:
        """By the files' names alone. Whether they load is for `workflows.data_folder` to say."""
        files = self.files()
        if self.lacking(files):
            if files_under(self.unfinished_folder):
                return "partly fetched"
            return "incomplete" if files else "absent"
        if self.kind == "builtin":
            return "built in"
        return "labels only" if self.lacking(files, features="*") else "present"

    def remedy(self) -> str:
        """How to get what is lacking."""
        fetch = f"`privml data fetch {self.name}`"
        add = f"{self.manual}, then run `privml data add {self.name} PATH`"
        ways = [f"run {fetch}"] * self.fetchable + [add] * bool(self.manual)
        return "; ".join(ways)


def matching(files: Iterable[Path], patterns: list[str]) -> Iterator[Path]:
    """The files whose paths end in one of the patterns. A `*` stays within one name."""
    ends = [pattern.lower().split("/")[::-1] for pattern in patterns]
    for file in files:
        names = file.as_posix().lower().split("/")[::-1]
        if any(all(map(fnmatchcase, names, end)) for end in ends):
            yield file


def dataset_names() -> list[str]:
    return sorted(path.stem for path in CATALOG.glob("*.yaml"))


@cache
def entry_for(name: str) -> Entry:
    if name not in dataset_names():
        raise InputError(f"There is no data set '{name}'. {suggest(name, dataset_names())}")
    return Entry(name=name, **read_document(CATALOG / f"{name}.yaml").data)
