"""Finds specs by id or path and applies `extends`, `quick` and `--set`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from privml_cli.errors import InputError, suggest
from privml_cli.spec import model
from privml_cli.spec.documents import Location, parse_document, read_document
from privml_cli.spec.model import Origin, Spec

_PACKAGE = Path(__file__).parents[1]
#: A wheel carries the specs inside the package; a checkout keeps them beside it.
EXPERIMENTS = next(
    (folder for folder in [_PACKAGE / "experiments"] if folder.is_dir()),
    _PACKAGE.parent / "experiments",
)


def bundled_specs(chapter: str = "*") -> dict[str, Path]:
    """The path of each of the product's specs, by id, in reading order."""

    def order(path: Path) -> list[Any]:
        return [int(p) if p.isdigit() else p for p in re.split(r"(\d+)", str(path.with_suffix("")))]

    return {path.stem: path for path in sorted(EXPERIMENTS.glob(f"{chapter}/*.yaml"), key=order)}


def find_spec(name: str, beside: Path = Path()) -> Path:
    """The spec that an id or a path names."""
    if name.lower().endswith((".yaml", ".yml")):
        if not (beside / name).is_file():
            raise InputError(f"{beside / name}: no such file. `privml new NAME` writes a spec.")
        return beside / name
    specs = bundled_specs()
    if name.lower() not in specs:
        raise InputError(f"There is no table '{name}'. {suggest(name, specs)} See `privml list`.")
    return specs[name.lower()]


def load_spec(name: str, *, quick: bool = False, changes: Sequence[str] = ()) -> Spec:
    """Read and validate a spec. `changes` are `KEY=VALUE` texts, with dotted keys."""
    origin = Origin(find_spec(name))
    data = _read(origin.path, origin, ())
    if quick and isinstance(data.get("quick"), dict):
        data = _merge(data, data["quick"])
        origin.places |= {at[1:]: p for at, p in origin.places.items() if at[:1] == ("quick",)}
    for change in changes:
        data = _amend(data, _parse_change(change, origin), origin)
    origin.quick, origin.changes = quick, list(changes)
    return validate(data, origin)


def validate(data: dict[str, Any], origin: Origin) -> Spec:
    """A spec from plain values, whether a file or a command gave them."""
    data = {key: value for key, value in data.items() if value is not None}
    if isinstance(data.get("methods"), dict):
        data["methods"] = {k: method for k, method in data["methods"].items() if method is not None}
    try:
        spec = Spec.model_validate(data)
    except ValidationError as error:
        raise origin.error(*explain(error, _known_keys())) from None
    spec._origin = origin
    _check_names(spec)
    return spec


def explain(error: ValidationError, keys: Sequence[str]) -> tuple[Location, str]:
    """The place and the cause of the most telling of pydantic's complaints."""
    first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    at = tuple(step for step in first["loc"] if not re.search(r"[\[(]|^Range$", str(step)))
    if first["type"] == "extra_forbidden":
        return at, f"unknown key. {suggest(str(at[-1]), [k for k in keys if k != at[-1]])}"
    if first["type"] == "missing":
        return at, "this key is required. Add it."
    return at, f"{first['msg'].removeprefix('Value error, ')} (found {first['input']!r:.60})."


def _read(path: Path, origin: Origin, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise InputError(f"{path}: the spec extends itself. Break the circle of `extends`.")
    document = read_document(path)
    if not isinstance(data := document.data, dict):
        raise InputError(f"{path}: a spec is a mapping of keys. `privml new NAME` writes one.")
    folder = path.absolute().parent
    if not folder.is_relative_to(EXPERIMENTS) and folder not in origin.folders:
        origin.folders.append(folder)
    data.setdefault("id", path.stem)
    for entry in _listed(data, "datasets"):
        _locate_files(entry, folder)
    if isinstance(parent := data.get("extends"), str):
        base = _read(find_spec(parent, path.parent), origin, (*children, path.resolve()))
        if "title" in data:
            base.pop("caption", None)
        # A user's data joins the paper's; one of the product's specs states its sets in full.
        if folder in origin.folders:
            data = _amend(_with_datasets(base, data, path), _without(data, "datasets"), origin)
        else:
            data = _merge(base, data)
    origin.places |= document.places
    return data


def _locate_files(entry: Any, folder: Path) -> None:
    """A set's files lie relative to its spec. A `test` with a suffix is a file, and no set."""
    if not (isinstance(entry, dict) and "file" in entry):
        return
    if isinstance(entry.get("test"), str) and Path(entry["test"]).suffix:
        entry["test_file"] = entry.pop("test")
    for key in ("file", "test_file"):
        if isinstance(entry.get(key), str):
            entry[key] = str(folder / Path(entry[key]).expanduser())
    if "target" in entry:
        targets = _listed(entry, "target")
        entry["target"] = [str(folder / t) if str(t).endswith(".xml") else t for t in targets]


def _with_datasets(base: dict[str, Any], data: dict[str, Any], path: Path) -> dict[str, Any]:
    """`base`, and its quick form, with the sets of `data` and without those that it drops."""
    own, dropped = _listed(data, "datasets"), set(map(str, _listed(data, "drop")))
    known = {name for entry in _listed(base, "datasets") for name in _names_of(entry)}
    for name in dropped - known - {"all"}:
        raise InputError(f"{path}: drop: '{name}' is not inherited. {suggest(name, sorted(known))}")

    def joined(part: dict[str, Any]) -> dict[str, Any]:
        kept = (e for e in _listed(part, "datasets") if dropped.isdisjoint({"all", *_names_of(e)}))
        return part | {"datasets": own + [entry for entry in kept if entry not in own]}

    quick = base.get("quick")
    has_own_sets = isinstance(quick, dict) and "datasets" in quick
    return joined(base) | ({"quick": joined(base["quick"])} if has_own_sets else {})


def _names_of(entry: Any) -> set[str]:
    if not isinstance(entry, dict):
        return {str(entry)}
    stem = Path(str(entry.get("file", ""))).stem
    return {str(name) for name in (entry.get("name", stem), entry.get("key")) if name}


def _without(data: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name != key}


def _listed(data: dict[str, Any], key: str) -> list[Any]:
    if data.get(key) is None:
        return []
    return data[key] if isinstance(data[key], list) else [data[key]]


def _amend(base: dict[str, Any], changes: dict[str, Any], origin: Origin) -> dict[str, Any]:
    """Merge a user's changes, noting whether they do more than add methods, data or a layout."""
    methods, known = changes.get("methods"), base.get("methods")
    if isinstance(methods, dict) and isinstance(known, dict):
        origin.altered |= any(method and name in known for name, method in methods.items())
        origin.added |= {name for name, method in methods.items() if method and name not in known}
    origin.altered |= not {"protocol", "vary", "overrides", "seed"}.isdisjoint(changes)
    return _merge(base, changes)


def _merge(base: Any, changes: Any) -> Any:
    """Mappings merge key by key; anything else, and a mapping left empty, replaces."""
    if not (isinstance(base, dict) and isinstance(changes, dict) and changes):
        return changes
    if isinstance(base.get("protocol"), str):
        base = base | {"protocol": {"name": base["protocol"]}}
    return base | {key: _merge(base.get(key), value) for key, value in changes.items()}


def _parse_change(change: str, origin: Origin) -> dict[str, Any]:
    key, equals, text = change.partition("=")
    if not (key and equals):
        raise InputError(f"--set {change}: write KEY=VALUE, as in --set protocol.repeats=5.")
    steps = key.strip().split(".")
    value = parse_document(text, f"--set {key}").data
    for depth in range(len(steps), 0, -1):
        origin.places.setdefault(tuple(steps[:depth]), f"--set {change}")
        value = {steps[depth - 1]: value}
    origin.places[tuple(steps)] = f"--set {change}"
    return value


def _known_keys() -> list[str]:
    classes = [c for c in vars(model).values() if hasattr(c, "model_fields")]
    return sorted({key for cls in classes for key in cls.model_fields})


def _check_names(spec: Spec) -> None:
    for name, method in spec.methods.items():
        rivals = [("twin", method.twin), *(("against", rival) for rival in method.against)]
        for key, rival in rivals:
            if rival is not None and (rival not in spec.methods or rival == name):
                others = [other for other in spec.methods if other != name]
                problem = f"there is no other method '{rival}'. {suggest(rival, others)}"
                raise spec.origin.error(("methods", name, key), problem)
    ids = [choice.id for choice in spec.datasets]
    if repeated := [name for name in ids if ids.count(name) > 1]:
        raise spec.origin.error(("datasets",), f"'{repeated[0]}' is listed twice. Add a `key`.")
    if not spec.datasets and not spec.builtin:
        raise spec.origin.error(("datasets",), "name at least one data set or file.")
