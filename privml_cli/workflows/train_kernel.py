"""Tunes and fits one of the kernel methods that learn from privileged columns."""

import logging
from collections.abc import Sequence

from privml_cli.algorithms.svplus.regression import column_types
from privml_cli.algorithms.transfer.search import METHODS, PrivilegedSearch
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.column import fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.table import Source
from privml_cli.spec.model import Roles
from privml_cli.workflows.model import Model, Trained
from privml_cli.workflows.privileged_table import method_names, read_privileged, task_of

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
        priv_types=_types(data, ordinal) if ordinal else "auto",
        random_state=seed % 2**32,
    )
    try:
        search.fit(data.X, data.y, X_priv=data.X_priv, groups=data.groups)
    except ValueError as cause:
        raise InputError(f"{read.table.path}: {cause}") from None
    error = search.errors_[search.method_]
    log.info(
        "Trained %s on %d labelled rows; %s in tuning.",
        method_names(data)[search.method_],
        data.labelled.sum(),
        f"accuracy {1 - error:.1%}" if data.classes else f"RMSE {error**0.5:.4g}",
    )
    return Trained(
        Model(task_of(data), search, read.schema, data.target_names, data.classes, holds_rows=True),
        [],
    )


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
