"""What a spec says about its table, narrowed to the data sets and methods that ran."""

from privml_cli.result import Choice
from privml_cli.runner.plan import Plan
from privml_cli.runner.selection import Column
from privml_cli.spec.model import ChosenOn, Note


def general_notes(plan: Plan) -> list[str]:
    """The notes that are true of every set in the table."""
    return [note.text for note in plan.spec.notes if _is_general(plan, note)]


def notes_on(plan: Plan, column: Column) -> list[str]:
    """The other notes that are true of this set."""
    own = (note for note in plan.spec.notes if _is_among(column, note.datasets))
    return [note.text for note in own if not _is_general(plan, note)]


def choices(plan: Plan) -> list[Choice]:
    """Where settings were chosen: as the spec says, and in the training rows for any `tune`."""
    found = [choice for entry in plan.spec.chosen for choice in _resolved(plan, entry)]
    said = {name for c in found if c.where == "training rows" for name in c.methods}
    if tuned := [name for name, m in plan.spec.methods.items() if m.tune and name not in said]:
        datasets = [column.choice.id for column in plan.selection.columns]
        found.insert(0, Choice(where="training rows", datasets=datasets, methods=tuned))
    return found


def _resolved(plan: Plan, entry: ChosenOn) -> list[Choice]:
    spec, columns = plan.spec, plan.selection.columns
    named = entry.methods or spec.methods.keys() - spec.origin.added
    methods = [name for name in spec.methods if name in named]
    if entry.datasets:
        own = [column.choice.id for column in columns if _is_among(column, entry.datasets)]
    elif entry.where in ("these items", "published cells") and spec.extends:
        own = [column.choice.id for column in columns if column.kind != "user"]
    else:
        own = [column.choice.id for column in columns]
    found = [Choice(where=entry.where, datasets=own, methods=methods, note=entry.note)]
    if entry.where != "training rows":
        others = [column.choice.id for column in columns if column.choice.id not in own]
        found.append(Choice(where="other data", datasets=others, methods=methods))
    return [choice for choice in found if choice.datasets and choice.methods]


def _is_general(plan: Plan, note: Note) -> bool:
    return not note.datasets or all(_is_among(c, note.datasets) for c in plan.selection.columns)


def _is_among(column: Column, names: list[str]) -> bool:
    """By its key, or by the name of the catalogue's set."""
    named = {column.choice.id} if column.choice.table else {column.choice.id, column.choice.name}
    return not named.isdisjoint(names)
