"""What planning needs to know about data, protocols and estimators.

Each fact is remembered under the files and code that it depends on. So a run whose trials are all
cached loads no data and imports no protocol or estimator.
"""

import hashlib
import inspect
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from privml_cli.datasets.request import Request
from privml_cli.references import resolve, use_folders
from privml_cli.storage.memo import digest, recall, remember
from privml_cli.storage.sources import Code, Scanner

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset

SETS_IN_MEMORY = 2


@dataclass(frozen=True)
class DataFacts:
    sha256: str
    notes: list[str]


@dataclass(frozen=True)
class Design:
    """How a protocol divides one data set. `options` are those that can change a trial."""

    splits: list[str]
    shared_rows: float
    overlap: float | None
    description: str
    options: dict[str, Any]


class Facts:
    def __init__(self, folders: list[Path]) -> None:
        self.folders = tuple(folders)
        self.scanner = Scanner(folders)
        self._codes: dict[tuple[str, ...], Code] = {}
        self._identities: dict[str, str] = {}
        self._loaded: dict[str, Dataset] = {}

    def code(self, *references: str) -> Code:
        if references not in self._codes:
            self._codes[references] = self.scanner.code(references)
        return self._codes[references]

    def load(self, request: Request) -> "Dataset":
        if (identity := self._identity(request)) not in self._loaded:
            if len(self._loaded) == SETS_IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            self._loaded[identity] = request.load()
        return self._loaded[identity]

    def has_seen(self, request: Request) -> bool:
        return recall(["data", self._identity(request)]) is not None

    def data(self, request: Request) -> DataFacts:
        def look() -> dict[str, Any]:
            data = self.load(request)
            content = hashlib.sha256()
            for part in _content(vars(replace(data, notes=()))):
                content.update(part)
            return asdict(DataFacts(content.hexdigest(), list(data.notes)))

        return DataFacts(**remember(["data", self._identity(request)], look))

    def design(self, protocol: str, options: dict[str, Any], request: Request) -> Design:
        def look() -> dict[str, Any]:
            built, data = self._resolve(protocol)(**options), self.load(request)
            splits = built.splits(data)
            sharing = float(built.shared_rows(data)), built.overlap(data)
            kept = built.model_dump(mode="json")
            return asdict(Design(splits, *sharing, built.describe(data), kept))

        key = ["design", protocol, self.code(protocol).digest, options, self.data(request).sha256]
        return Design(**remember(key, look))

    def parameters(self, reference: str) -> list[str]:
        """The names that a class takes; `*` among them stands for any."""

        def look() -> list[str]:
            found = inspect.signature(self._resolve(reference)).parameters.values()
            return ["*" if p.kind is p.VAR_KEYWORD else p.name for p in found]

        return remember(["parameters", reference, self.code(reference).digest], look)

    def use(self, reference: str) -> Code:
        """Make `reference` importable in this process, and return its code."""
        use_folders(self.folders, self.code(reference).digest)
        return self.code(reference)

    def _resolve(self, reference: str) -> Any:
        self.use(reference)
        return resolve(reference)

    def _identity(self, request: Request) -> str:
        """All that the loaded arrays depend on, found without reading any file."""
        entries = [held.entry for held in request.holdings]
        name = digest([request.features, request.options, [id(held) for held in request.holdings]])
        if name not in self._identities:
            self._identities[name] = digest(
                [
                    self.code(Request.__module__, *(entry.loader for entry in entries)).digest,
                    [
                        (held.entry.loader, held.entry.options, held.table, held.stamps)
                        for held in request.holdings
                    ],
                    [request.features, request.options],
                    request.needs_extraction and request.device,
                ]
            )
        return self._identities[name]


def _content(value: Any) -> Iterator[Any]:
    """The bytes of nested arrays, sparse matrices and plain values."""
    import numpy as np

    if isinstance(value, np.ndarray) and value.dtype.kind not in "OT":
        yield f"{value.dtype}{value.shape}".encode()
        yield np.ascontiguousarray(value).reshape(-1).view(np.uint8)
    elif isinstance(value, list | tuple | np.ndarray):
        yield b"[%d" % len(value)
        for item in value:
            yield from _content(item)
    elif isinstance(value, dict):
        yield from _content(sorted(value.items(), key=lambda pair: str(pair[0])))
    elif hasattr(value, "tocoo"):
        yield from _content([value.shape, value.tocoo().coords, value.tocoo().data])
    elif hasattr(value, "__dict__"):
        yield from _content(vars(value))
    else:
        yield repr(value).encode()
