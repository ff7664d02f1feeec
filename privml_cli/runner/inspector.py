"""Finds out what planning needs to know about data, protocols and estimators.

Each answer is remembered under the files and code that it depends on. So a run whose trials are all
cached loads no data and imports no protocol or estimator.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError
from privml_cli.protocols.names import PROTOCOLS
from privml_cli.references import resolve, use_folders
from privml_cli.storage.memo import digest, recall, remember, store
from privml_cli.storage.sources import Code, Scanner

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset

SETS_IN_MEMORY = 2


class BrokenSet(InputError):
    """A catalogue's set has the right files' names, but its loader cannot load them."""

    def __init__(self, request: Request, cause: str) -> None:
        super().__init__(cause)
        self.request = request


class DataChanged(InputError):
    """The arrays that were loaded are not those that the trials' keys stand for."""


@dataclass(frozen=True)
class DataSummary:
    sha256: str  #: of the loaded arrays
    notes: list[str]


@dataclass(frozen=True)
class Design:
    """How a protocol divides one data set. `options` are those that can change a trial."""

    splits: list[str]
    shared_rows: float
    overlap: float | None
    description: str
    options: dict[str, Any]


class Inspector:
    """Sees the files as they are when it first looks. Make a new one for each plan."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = tuple(folders)
        self.scanner = Scanner(folders)
        self._codes: dict[tuple[str, ...], Code] = {}
        self._signatures: dict[int, tuple[LocalSet, str]] = {}
        self._summaries: dict[str, DataSummary] = {}
        self._loaded: dict[str, Dataset] = {}

    def code(self, *references: str) -> Code:
        if references not in self._codes:
            self._codes[references] = self.scanner.code(references)
        return self._codes[references]

    def load(self, request: Request) -> "Dataset":
        """The arrays that `data` describes. If the files now give others, raises DataChanged."""
        if (identity := self._identity(request)) not in self._loaded:
            if len(self._loaded) == SETS_IN_MEMORY:
                del self._loaded[next(iter(self._loaded))]
            summary = _summary(data := _loaded(request))
            store(["data", identity], asdict(summary))
            if self._summaries.setdefault(identity, summary) != summary:
                name = request.local.entry.name
                raise DataChanged(f"{name} keeps changing while it is read. Run it again later.")
            self._loaded[identity] = data
        return self._loaded[identity]

    def has_seen(self, request: Request) -> bool:
        return recall(["data", self._identity(request)]) is not None

    def data(self, request: Request) -> DataSummary:
        if (identity := self._identity(request)) not in self._summaries:
            if known := recall(["data", identity]):
                self._summaries[identity] = DataSummary(**known)
            else:
                self.load(request)
        return self._summaries[identity]

    def fault(self, local: LocalSet) -> str:
        """Why the set cannot be loaded, short of extracting features; empty if it can."""
        for features in local.features_at_hand():
            key = ["loads", self._identity(request := Request(local, features))]
            if not recall(key):
                if fault := _fault(request):
                    return fault
                store(key, True)
        return ""

    def design(self, protocol: str, options: dict[str, Any], request: Request) -> Design:
        def look() -> dict[str, Any]:
            self.use(protocol)
            built, data = resolve(protocol)(**options), self.load(request)
            splits = built.splits(data)
            sharing = float(built.shared_rows(data)), built.overlap(data)
            kept = built.model_dump(mode="json")
            return asdict(Design(splits, *sharing, built.describe(data), kept))

        key = ["design", protocol, self.code(protocol).digest, options, self.data(request).sha256]
        return Design(**remember(key, look))

    def parameters(self, reference: str) -> list[str]:
        """The names that a class takes; `*` among them stands for any.

        An estimator is imported where its trials will run: they need it anyway, and it may crash.
        """

        def look() -> list[str]:
            from privml_cli.runner.watched import parameters_of
            from privml_cli.runner.worker import borrow

            if reference in PROTOCOLS.values():
                return parameters_of(reference, self.folders, version)
            worker = borrow()
            try:
                return worker.call(parameters_of, reference, self.folders, version)
            finally:
                worker.give_back()

        version = self.code(reference).digest
        return remember(["parameters", reference, version], look)

    def use(self, reference: str) -> Code:
        """Make `reference` importable in this process, and return its code."""
        use_folders(self.folders, self.code(reference).digest)
        return self.code(reference)

    def _identity(self, request: Request) -> str:
        """All that the loaded arrays depend on, found without reading any settled file."""
        loaders = [each.entry.loader for each in request.sets]
        return digest(
            [
                self.code(Request.__module__, *loaders).digest,
                [self._signature(each) for each in request.sets],
                [request.features, request.options],
                request.device != "cpu" and request.needs_extraction and request.device,
            ]
        )

    def _signature(self, local: LocalSet) -> str:
        if id(local) not in self._signatures:  # keeping `local` keeps its id from being reused
            parts = [local.entry.loader, local.entry.options, local.table, local.signatures()]
            self._signatures[id(local)] = local, digest(parts)
        return self._signatures[id(local)][1]


def _loaded(request: Request) -> "Dataset":
    kinds = {each.entry.kind for each in request.sets}
    if "user" in kinds or kinds == {"builtin"}:
        return request.load()
    try:
        return request.load()
    except Exception as error:  # a damaged file can trip a parser in any way
        raise BrokenSet(request, _cause(error)) from error


def _fault(request: Request) -> str:
    from privml_cli.datasets.source import NeedsExtraction

    try:
        request.load(may_extract=False)
    except NeedsExtraction:
        pass
    except Exception as error:
        return _cause(error)
    return ""


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}."


def _summary(data: "Dataset") -> DataSummary:
    content = hashlib.sha256()
    for part in _content(vars(replace(data, notes=()))):
        content.update(part)
    return DataSummary(content.hexdigest(), list(data.notes))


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
