"""One data set as a spec asks for it. Cheap to make and to identify; loaded only on demand."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from privml_cli.datasets.registry import Entry, matching
from privml_cli.references import resolve
from privml_cli.spec.model import UserTable
from privml_cli.storage.files import files_under, stamp

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset

USER_LOADER = "privml_cli.datasets.spec_file:load"


@dataclass(frozen=True)
class Holding:
    """A data set and those of its files that are on this machine."""

    entry: Entry
    table: UserTable | None = None

    @classmethod
    def of_user(cls, name: str, table: UserTable) -> "Holding":
        features = None if table.photo else ""
        return cls(
            Entry(name=name, label=name, kind="user", summary="", loader=USER_LOADER,
                  features=features),
            table,
        )  # fmt: skip

    @cached_property
    def files(self) -> list[Path]:
        return [self.table.file] if self.table else self.entry.files()

    @cached_property
    def stamps(self) -> list[Any]:
        photos = self.table and self.table.photo and files_under(self.table.file.parent)
        return [(str(path), stamp(path)) for path in photos or self.files]


@dataclass(frozen=True)
class Request:
    holding: Holding
    features: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    test: Holding | None = None
    device: str = "cpu"

    @property
    def holdings(self) -> list[Holding]:
        return [self.holding, self.test] if self.test else [self.holding]

    @property
    def needs_extraction(self) -> bool:
        stored = [f"features/{self.features}.npz"]
        return bool(self.features) and any(
            (held.entry.media or held.table) and not any(matching(held.files, stored))
            for held in self.holdings
        )

    def load(self) -> "Dataset":
        from privml_cli.datasets.source import Source
        from privml_cli.inputs.dataset import across

        entry, table = self.holding.entry, self.holding.table
        source = Source(entry.name, self.holding.files, self.features, self.device)
        options = {"table": table} if table else entry.options | self.options
        data = resolve(entry.loader)(source, **options)
        if self.test is None:
            return data
        return across(data, replace(self, holding=self.test, options={}, test=None).load())
