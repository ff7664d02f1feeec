"""One data set as a spec asks for it. Cheap to make and to identify; loaded only on demand."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from privml_cli.datasets.registry import Entry, matching
from privml_cli.references import resolve
from privml_cli.spec.model import UserTable
from privml_cli.storage.changes import signature
from privml_cli.storage.memo import remember

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset

USER_LOADER = "privml_cli.datasets.spec_file:load"


@dataclass(frozen=True)
class LocalSet:
    """A data set and those of its files that are on this machine."""

    entry: Entry
    table: UserTable | None = None

    @classmethod
    def of_user(cls, name: str, table: UserTable) -> "LocalSet":
        features = None if table.photo else ""
        return cls(
            Entry(name=name, label=name, kind="user", summary="", loader=USER_LOADER,
                  features=features),
            table,
        )  # fmt: skip

    @cached_property
    def files(self) -> list[Path]:
        return [self.table.file] if self.table else self.entry.files()

    def features_at_hand(self) -> list[str | None]:
        """Those that the set is known to have files for; None stands for its labels alone."""
        entry = self.entry
        if entry.features is not None:
            return [entry.features or None]
        stored = {path.stem for path in matching(self.files, ["features/*.npz"])}
        names = entry.media_of or (sorted(stored) if entry.media else [])
        found: list[str | None] = [name for name in names if not entry.lacking(self.files, name)]
        return found if found or entry.media_of else [None]

    def signatures(self) -> list[tuple[str, str | None]]:
        """The signature of each file that the loader may read, as of now."""
        paths = [*self.files, *(_companions(self.table) if self.table else [])]
        return [(str(path), signature(path) if path.is_file() else None) for path in paths]


def _companions(table: UserTable) -> list[Path]:
    """The other files that a user's file is read with, or where they would be."""
    paths = [table.test_file] if table.test_file else []
    if table.file.suffix.lower() == ".arff":
        paths += sorted(table.file.parent.glob("*.xml"))
    for name in table.target:
        if name.lower().endswith(".xml"):
            paths += [Path(name), table.file.parent / name]
    if column := table.photo or table.song:
        key = ["media", table.file, signature(table.file), column]
        names = remember(key, lambda: _cells(table.file, column))
        paths += [table.file.parent / name for name in names]
    return paths


def _cells(file: Path, column: str) -> list[str]:
    from privml_cli.inputs.table import read_table

    return read_table(file).column(column).text.tolist()


@dataclass(frozen=True)
class Request:
    local: LocalSet
    features: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    test: LocalSet | None = None
    device: str = "cpu"

    @property
    def sets(self) -> list[LocalSet]:
        return [self.local, self.test] if self.test else [self.local]

    @property
    def needs_extraction(self) -> bool:
        stored = [f"features/{self.features}.npz"]
        return bool(self.features) and any(
            (each.entry.media or each.table) and not any(matching(each.files, stored))
            for each in self.sets
        )

    def load(self, may_extract: bool = True) -> "Dataset":
        from privml_cli.datasets.source import Source
        from privml_cli.inputs.dataset import across

        entry, table = self.local.entry, self.local.table
        source = Source(entry.name, self.local.files, self.features, self.device, may_extract)
        options = {"table": table} if table else entry.options | self.options
        data = resolve(entry.loader)(source, **options)
        if self.test is None:
            return data
        return across(data, replace(self, local=self.test, options={}, test=None).load())
