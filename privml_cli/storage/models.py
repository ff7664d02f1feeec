"""The model file: a zip archive of one JSON manifest and `.npy` arrays. Nothing is pickled.

An estimator is stored as its class name, its parameters and its fitted attributes. Opening a file
builds only privml's own estimators and a short list of scikit-learn's, and calls no code that the
file chooses.
"""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from privml_cli import __version__, algorithms
from privml_cli.errors import InputError
from privml_cli.references import resolve
from privml_cli.storage.files import replacing

FORMAT = 2
MANIFEST = "model.json"
MAX_BYTES = 16 * 2**30
SCIKIT_LEARN = {
    "LogisticRegression": "sklearn.linear_model",
    "Ridge": "sklearn.linear_model",
    "RidgeCV": "sklearn.linear_model",
    "StandardScaler": "sklearn.preprocessing",
    "Pipeline": "sklearn.pipeline",
}
STORABLE = SCIKIT_LEARN | dict.fromkeys(dir(algorithms), algorithms.__name__)


def write_model_file(path: Path, content: Mapping[str, Any], private: bool = False) -> None:
    arrays: list[np.ndarray] = []
    encoded = {name: _encode(value, arrays) for name, value in content.items()}
    manifest = {"format": FORMAT, "privml": __version__} | encoded
    with replacing(path, private) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        for number, array in enumerate(arrays):
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def read_model_file(path: Path) -> tuple[int, dict[str, Any]]:
    """The file's format, and its content."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_BYTES >> 30} GB, the limit.")
        manifest = json.loads(archive.read(MANIFEST))
        if (format := manifest.pop("format")) > FORMAT:
            raise InputError(f"{path} has model format {format}. Upgrade privml.")
        manifest.pop("privml", None)
        return format, {name: _decode(value, archive) for name, value in manifest.items()}


@contextmanager
def damage_reported(path: Path) -> Iterator[None]:
    """One wrong byte makes zipfile, zlib, NumPy or an estimator raise almost any error."""
    path.stat()
    try:
        yield
    except (InputError, PermissionError):
        raise
    except Exception as error:
        raise InputError(
            f"{path} is not a privml model, or is damaged ({error}). Give a file that a `train` "
            "command wrote, or train it again."
        ) from None


def _class_named(name: str) -> type[BaseEstimator]:
    found = resolve(f"{STORABLE[name]}:{name}")
    if not issubclass(found, BaseEstimator):
        raise TypeError(f"{name} is no estimator")
    return found


def _encode(value: Any, arrays: list[np.ndarray]) -> Any:
    match value:
        case np.generic():
            return value.item()
        case None | str() | int() | float():
            return value
        case np.ndarray() if value.dtype.kind in "OT":
            return {"objects": _encode(value.tolist(), arrays)}
        case np.ndarray():
            arrays.append(value)
            return {"array": len(arrays) - 1}
        case list():
            return [_encode(item, arrays) for item in value]
        case tuple():
            return {"tuple": _encode(list(value), arrays)}
        case dict():
            return {"dict": [_encode(list(pair), arrays) for pair in value.items()]}
    name = type(value).__name__
    if name not in STORABLE or _class_named(name) is not type(value):
        raise InputError(f"A model file cannot hold a {name}, since opening it could run code.")
    fitted = {key: item for key, item in vars(value).items() if _is_fitted(key)}
    return {
        "class": name,
        "params": {key: _encode(item, arrays) for key, item in value.get_params(False).items()},
        "fitted": {key: _encode(item, arrays) for key, item in fitted.items()},
    }


def _decode(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case list():
            return [_decode(item, archive) for item in value]
        case {"objects": items}:
            return np.array(_decode(items, archive), dtype=object)
        case {"array": number}:
            with archive.open(f"{number}.npy") as member:
                return np.lib.format.read_array(member, allow_pickle=False)
        case {"tuple": items}:
            return tuple(_decode(items, archive))
        case {"dict": pairs}:
            return dict(_decode(pairs, archive))
        case {"class": name, "params": params, "fitted": fitted}:
            estimator = _class_named(name)(**{k: _decode(v, archive) for k, v in params.items()})
            # Pipeline's `memory` would make fitting or cloning unpickle from a folder.
            if getattr(estimator, "memory", None):
                raise ValueError("it names a cache folder")
            vars(estimator).update(
                {k: _decode(fitted[k], archive) for k in fitted if _is_fitted(k)}
            )
            return estimator
    return value


def _is_fitted(attribute: str) -> bool:
    return attribute.endswith("_") and not attribute.startswith("_")
