"""Writes a starter spec, with an estimator, an example file and a schema for editors."""

import json
import re
from os import PathLike
from pathlib import Path
from string import Template

import numpy as np

from privml_cli.errors import InputError
from privml_cli.report.delimited import to_csv
from privml_cli.spec.model import Spec
from privml_cli.storage.files import write

TEMPLATES = Path(__file__).with_name("starter")
SCHEMA = "privml.schema.json"


def new_study(name: str | PathLike[str]) -> list[Path]:
    """The files written, the spec first. It runs as it is."""
    name = Path(name)
    stem = name.name.removesuffix(".yaml").removesuffix(".yml")
    if not re.fullmatch(r"[^\W\d][\w.-]*", stem):
        raise InputError(f"'{stem}' cannot name a spec. Begin with a letter, and use no spaces.")
    module = re.sub(r"\W", "_", stem) + "_model"
    spec = Template((TEMPLATES / "spec.yaml").read_text("utf-8"))
    files = {
        name.with_name(f"{stem}.yaml"): spec.safe_substitute(
            name=stem, module=module, schema_file=SCHEMA
        ),
        name.with_name(f"{module}.py"): (TEMPLATES / "model.py").read_text("utf-8"),
        name.with_name(f"{stem}-example.csv"): _example(),
    }
    if taken := [path for path in files if path.exists()]:
        raise InputError(f"{taken[0]} exists already. Choose another name.")
    files[name.with_name(SCHEMA)] = json.dumps(Spec.model_json_schema(), indent=1)
    for path, text in files.items():
        write(path, text)
    return list(files)


def _example() -> str:
    """Rows in which a privileged column reads the noise in the target."""
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(80, 12)), rng.normal(0, 2, 80)
    columns = [X, noise + rng.normal(0, 0.3, 80), X @ rng.normal(size=12) + noise]
    header = [*(f"x{number}" for number in range(1, 13)), "hint", "y"]
    return to_csv(header, np.column_stack(columns).round(3).tolist())
