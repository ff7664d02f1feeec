"""Fits the best model that a table allows, with privileged columns where they pay."""

from dataclasses import dataclass
from pathlib import Path

from privml_cli.algorithms.ensemble.estimators import PrivilegedClassifier, PrivilegedRegressor
from privml_cli.datasets.registry import dataset_names, entry_for
from privml_cli.datasets.sets import tabular
from privml_cli.datasets.source import Source as SetFiles
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.table import Source, is_path
from privml_cli.spec.model import Roles
from privml_cli.workflows.assessment import Assessment, assess
from privml_cli.workflows.forgotten_groups import ForgottenGroup, forgotten_group
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.privileged_table import check_groups, read_examples, task_of
from privml_cli.workflows.scores import Score

FEWEST_ROWS = 10


@dataclass(frozen=True)
class TrainedEnsemble(Trained):
    """`time` is the column whose latest rows were held out, if the rows are in time order."""

    assessment: Assessment
    labelled: int
    has_priv: bool
    time: str | None
    forgotten_group: ForgottenGroup | None


def train_table(source: Source, roles: Roles | None = None, *, seed: int = 0) -> TrainedEnsemble:
    """Measure the ensemble on held-out rows, and then fit it on all.

    `source` is a table's path, a data frame, or the name of a table in the catalogue, whose own
    roles hold wherever `roles` say nothing.
    """
    source, roles = _resolved(source, roles or Roles())
    read = read_examples(source, roles)
    data = read.data
    if (labelled := int(data.labelled.sum())) < FEWEST_ROWS:
        raise InputError(
            f"{read.table.path}: {labelled} rows have a target. At least {FEWEST_ROWS} are needed."
        )
    check_groups(read, roles)
    found = assess(read, seed)
    estimator = (PrivilegedClassifier if data.classes else PrivilegedRegressor)(
        random_state=seed % 2**32
    )
    estimator.fit(
        data.X, data.y, data.X_priv, groups=data.groups, time=data.time,
        categorical=data.categorical, priv_categorical=data.priv_categorical,
    )  # fmt: skip
    if data.time is not None and found.widening and found.widening > 1:
        # The estimator judges itself on periods between others, and a forecast is harder.
        estimator.bands_[1:] *= found.widening
    ours, constant = found.scores["privileged"], found.scores["constant"]
    return TrainedEnsemble(
        Model(task_of(data), estimator, read.schema, data.target_names, data.classes),
        [Score(name, ours[name].value, constant[name].value, found.rows) for name in ours],
        found,
        labelled,
        data.X_priv is not None,
        read.time_name,
        forgotten_group(read, found.plain_error, seed),
    )


def _resolved(source: Source, roles: Roles) -> tuple[Source, Roles]:
    if not is_path(source) or Path(source).is_file():
        return source, roles
    tables = [
        name for name in dataset_names() if entry_for(name).loader.startswith(tabular.__name__)
    ]
    if str(source) not in tables:
        raise InputError(
            f"{source} is no file, and no table of the catalogue. {suggest(str(source), tables)}"
        )
    entry = entry_for(str(source))
    if entry.lacking(files := entry.files()):
        raise InputError(f"{source} is not here: {entry.remedy()}.")
    table = tabular.read(SetFiles(entry.name, files), **entry.options)
    given, own = roles.model_dump(exclude_defaults=True), Roles(**table.roles)
    named = {*roles.target, *roles.privileged, *roles.ignore}
    # What the set knows to come too late for a feature stays out, whatever is asked for instead.
    late = [name for name in (*own.target, *own.privileged) if name not in named]
    merged = table.roles | {"privileged": [n for n in own.privileged if n not in named]} | given
    if roles.target:  # the set's own task is that of its own target
        merged["task"] = roles.task
    used = {*Roles(**merged).target, *merged["privileged"]}
    merged["ignore"] = [*roles.ignore, *(name for name in late if name not in used)]
    return table.cells, Roles(**merged)
