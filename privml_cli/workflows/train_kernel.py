"""Tunes and fits one of the kernel methods that learn from privileged columns."""

import logging
from collections.abc import Sequence

import numpy as np

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.svplus.regression import column_types
from privml_cli.algorithms.transfer.search import METHODS, PrivilegedSearch
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.column import fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.table import Source
from privml_cli.spec.model import Roles
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.privileged_table import read_privileged, task_of

log = logging.getLogger(__name__)
FEWEST_ROWS = 10


def train_kernel(
    source: Source,
    roles: Roles,
    *,
    method: str = "best",
    ordinal: Sequence[str] = (),
    seed: int = 0,
) -> Trained:
    """`method` is one of `PrivilegedSearch`'s; `ordinal` names the privileged columns of grades."""
    read = read_privileged(source, roles, FEWEST_ROWS)
    data = read.data
    search = PrivilegedSearch(
        task_of(data),
        methods=METHODS if method == "best" else [method],
        or_plain=method == "best",
        priv_types=_types(data, ordinal) if ordinal else "auto",
        random_state=seed % 2**32,
    )
    try:
        search.fit(
            data.X, data.y, X_priv=data.X_priv, groups=units_of(data.X, data.groups),
            time=data.time, categorical=data.categorical, priv_categorical=data.priv_categorical,
        )  # fmt: skip
    except ValueError as cause:
        raise InputError(f"{read.table.path}: {cause}") from None
    _describe(search, data)
    return Trained(
        Model(task_of(data), search, read.schema, data.target_names, data.classes, holds_rows=True),
        [],
    )


def _describe(search: PrivilegedSearch, data: Dataset) -> None:
    margin = "SVM" if data.classes else "SVR"
    names = {
        "ridge": "KRR+",
        "support-vectors": "SVM+" if data.classes else "V-SVR+",
        "distillation": "distillation",
        "weighting": "PI-derived weights",
        "plain ridge": "KRR without the PI, which did not help,",
        "plain support-vectors": f"an {margin} without the PI, which did not help,",
    }
    y, error = data.y[data.labelled], search.errors_[search.method_]
    rows = f"{len(y):,} labelled rows"
    if search.n_rows_ < len(y):
        rows = f"{search.n_rows_:,} of {rows} (`privml train` uses all)"
    score = f"RMSE {error**0.5:.4g} in tuning, where a constant has {y.std():.4g}"
    if data.classes:
        commonest = np.bincount(y.astype(int)).max() / len(y)
        score = f"accuracy {1 - error:.1%} in tuning, where a constant has {commonest:.1%}"
    log.info("Trained %s on %s; %s.", names[search.method_], rows, score)
    if data.classes and 1 - error < commonest + 0.01:
        log.info("For a rare class, `privml train` gives probabilities, which say more.")


def _types(data: Dataset, ordinal: Sequence[str]) -> list[str]:
    """The named columns are ordinal; of the others, those with two values are binary."""
    known = list(map(fold, data.priv_names))
    types = [t if t == "binary" else "continuous" for t in column_types("auto", data.X_priv)]
    for name in ordinal:
        if fold(name) not in known:
            raise InputError(
                f"--ordinal {name}: there is no such privileged column of numbers. "
                f"{suggest(name, data.priv_names)}"
            )
        types[known.index(fold(name))] = "ordinal"
    return types
