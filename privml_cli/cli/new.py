"""`privml new`."""

import json
import re
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from privml_cli.errors import InputError

TEMPLATES = Path(__file__).with_name("templates")
SCHEMA = "privml.schema.json"


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: privml new my-study && privml run my-study.yaml")(new)


def new(
    name: Annotated[
        Path, typer.Argument(metavar="NAME", help="The spec's name; it may be in a folder.")
    ],
) -> None:
    """Write a starter spec for your own data and method. It runs as it is, on an example file."""
    from privml_cli.spec.model import Spec
    from privml_cli.storage.files import write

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
        print(f"Wrote {path}")
    print(f"Next: privml run {next(iter(files))}")


def _example() -> str:
    """Rows in which a privileged column reads the noise in the target."""
    import numpy as np

    from privml_cli.report.delimited import to_csv

    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(80, 12)), rng.normal(0, 2, 80)
    columns = [X, noise + rng.normal(0, 0.3, 80), X @ rng.normal(size=12) + noise]
    header = [*(f"x{number}" for number in range(1, 13)), "hint", "y"]
    return to_csv(header, np.column_stack(columns).round(3).tolist())
