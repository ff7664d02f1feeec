"""Decides which of a spec's data sets a run uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from privml_cli.datasets.registry import Entry, dataset_names, entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError, suggest
from privml_cli.protocols.names import TASKS
from privml_cli.spec.model import DataChoice, Spec, UserTable
from privml_cli.vocabulary import Kind


@dataclass(frozen=True)
class Column:
    """A data set that is here, with those of the wanted features that it can give."""

    choice: DataChoice
    local: LocalSet
    test: LocalSet | None
    features: list[Any]

    @property
    def entries(self) -> list[Entry]:
        return [each.entry for each in (self.local, self.test) if each]

    @property
    def kind(self) -> Kind:
        others = (entry.kind for entry in self.entries if entry.kind != "paper")
        return "paper" if self.choice.papers_own else next(others, "paper")

    @property
    def label(self) -> str:
        return self.choice.label or " → ".join(entry.label for entry in self.entries)


@dataclass
class Selection:
    columns: list[Column] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)  #: how to get each set that is not here
    fetchable: dict[str, Entry] = field(default_factory=dict)  #: those that a fetch would complete
    broken: dict[str, str] = field(default_factory=dict)  #: why some absent ones cannot be loaded
    is_named: bool = False  #: whether the user asked for just these sets

    @property
    def has_real_data(self) -> bool:
        return any(column.entries[0].kind != "builtin" for column in self.columns)


def select(spec: Spec, names: Sequence[str] = (), *, with_builtin: bool = False) -> Selection:
    """The named sets; or else those present, and the built-in ones if there is none."""
    selection = Selection(is_named=bool(names))
    for choice in _named(spec, names) if names else spec.datasets:
        _consider(spec, choice, selection)
    if not names and (with_builtin or not selection.columns):
        for choice in _only_builtin(spec):
            _consider(spec, choice, selection)
    return selection


def without(spec: Spec, selection: Selection, request: Request, cause: str) -> Selection:
    """`selection` less the column, or those features of it, that could not be loaded."""
    columns, broken = [], {}
    for column in selection.columns:
        features = column.features
        if column.local is request.local and column.test is request.test:
            name = column.choice.id
            broken[f"{name} ({request.features})" if len(features) > 1 else name] = cause
            features = [each for each in features if each != request.features]
        if features:
            columns.append(replace(column, features=features))
    absent = {name: f"it cannot be loaded. {cause.rstrip('.')}" for name in broken}
    rest = replace(
        selection,
        columns=columns,
        absent=selection.absent | absent,
        broken=selection.broken | broken,
    )
    for choice in [] if columns else _only_builtin(spec):
        _consider(spec, choice, rest)
    return rest


def _only_builtin(spec: Spec) -> list[DataChoice]:
    return [choice for choice in spec.builtin if choice not in spec.datasets]


def _named(spec: Spec, names: Sequence[str]) -> list[DataChoice]:
    listed = spec.datasets + _only_builtin(spec)
    chosen = [choice for choice in listed if {choice.id, choice.name} & set(names)]
    for name in dict.fromkeys(names):
        if not any(name in (choice.id, choice.name) for choice in chosen):
            if name not in dataset_names():
                known = [choice.id for choice in listed]
                raise InputError(f"--dataset {name}: no such data set. {suggest(name, known)}")
            chosen.append(DataChoice(name=name))
    return chosen


def _with_task(spec: Spec, table: UserTable) -> UserTable:
    if table.task != "auto":
        return table
    return table.model_copy(update={"task": TASKS.get(spec.protocol.name, "auto")})


def _consider(spec: Spec, choice: DataChoice, selection: Selection) -> None:
    if choice.table and not choice.table.file.is_file():
        raise spec.origin.error(("datasets",), f"there is no file {choice.table.file}.")
    try:
        names = [choice.name, *filter(None, [choice.test])]
        sets = [LocalSet(entry_for(name)) for name in names[bool(choice.table) :]]
    except InputError as error:
        raise spec.origin.error(("datasets",), f"{error} For a file, write `file: PATH`.") from None
    if choice.table:
        sets.insert(0, LocalSet.of_user(choice.name, _with_task(spec, choice.table)))
    fixed = sets[0].entry.features
    asked = choice.features or spec.vary.get("features") or spec.features or [None]
    wanted = asked if fixed is None else [fixed or None]
    usable = []
    for features in wanted:
        lacking = [each.entry for each in sets if each.entry.lacking(each.files, features)]
        for entry in lacking:
            name = f"{entry.name} ({features})" if len(wanted) > 1 else entry.name
            selection.absent[name] = entry.remedy()
            if entry.fetch_suffices(features):
                selection.fetchable[entry.name] = entry
        usable += [] if lacking else [features]
    if usable:
        test = sets[1] if choice.test else None
        selection.columns.append(Column(choice, sets[0], test, usable))
