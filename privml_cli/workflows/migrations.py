"""From the content of an earlier model format to today's."""

from typing import Any

from privml_cli.inputs.column import fold
from privml_cli.inputs.kinds import Category, Kind, Number, YesNo
from privml_cli.inputs.media import MUSIC
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.yes_no import WORDS


def upgraded(format: int, content: dict[str, Any]) -> dict[str, Any]:
    return _from_format_1(**content) if format == 1 else content


def _from_format_1(chapter: str, estimator: Any, about: dict[str, Any]) -> dict[str, Any]:
    """Each chapter stored facts of its own."""
    match chapter:
        case "vsvr":
            task = "classification" if about["classes"] else "regression"
            own = {"targets": [about["target"]], "classes": about["classes"], "holds_rows": True}
            recipe = _recipe(about)
        case "aesthetics":
            task, recipe, own = "ratings", _recipe(about["recipe"]), {"targets": about["names"]}
        case "mlr":
            task, recipe, own = "ranking", _recipe(about["recipe"]), {"targets": about["labels"]}
        case "object-recognition":
            task, recipe = "tags", _recipe(about["recipe"])
            own = {"targets": about["tags"], "about": {"least": about["least"]}}
        case "music-emotion":
            task, recipe = "emotions", {"media": {"features": MUSIC}}
            own = {"targets": list(estimator["regressors"]), "holds_rows": True}
        case _:
            raise ValueError(f"there is no chapter {chapter}")
    return {"task": task, "estimator": estimator, "recipe": recipe} | own


def _recipe(stored: dict[str, Any]) -> dict[str, Any]:
    if "features" in stored:
        return {"media": stored}
    columns = stored.get("columns") or {f"X{n + 1}": None for n in range(stored["width"])}
    kinds = {name: _kind(categories) for name, categories in columns.items()}
    schema = Schema(kinds, means=stored.get("means"), by_position="columns" not in stored)
    return {"table": schema.stored()}


def _kind(categories: list[str] | None) -> Kind:
    """Format 1 knew numbers, but not their range or spelling, and categories."""
    if categories is None:
        return Number()
    is_yes_no = [WORDS.get(fold(name)) for name in categories] == [0, 1]
    return YesNo() if is_yes_no else Category(categories)
