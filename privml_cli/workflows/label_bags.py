"""Labels bags of instances from the bags whose labels are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.algorithms import MIMLSVM, OFMIML, MarkovMIML, MIMLkNN, SparseMIML
from privml_cli.errors import InputError
from privml_cli.inputs.bags import Bags, read_bags
from privml_cli.inputs.rewriting import Rewritten
from privml_cli.inputs.table import Source, stacked
from privml_cli.workflows.filling import Filling, chosen_methods, fill_in, refuse_over

#: All methods but OF-MIML compare every two instances. `auto` tries them up to the first number.
FEW_INSTANCES, MAX_INSTANCES, MAX_BAGS = 30_000, 1_000_000, 30_000


@dataclass(frozen=True)
class LabelledBags:
    given: Bags
    filling: Filling

    def table(self, with_scores: bool = False) -> Rewritten:
        """A row a bag: its name, its labels and perhaps the scores of those that were filled in."""
        return self.filling.written_into(self.given.table(), self.given.names, with_scores)


def label_bags(
    *sources: Source,
    labels: Sequence[str] = (),
    bag: str = "bag",
    ignore: Sequence[str] = (),
    method: str = "auto",
    seed: int = 0,
) -> LabelledBags:
    """From tables with a row an instance, relational ARFF files or a MATLAB file.

    `method` is sparse-miml, markov-miml, of-miml, miml-knn, mimlsvm, or by default the one that
    best recovers the labels of known bags when they are hidden.
    """
    given = read_bags(stacked(sources), labels, bag, ignore)
    unknown = np.isnan(given.labels.Y)
    if len(partly := np.flatnonzero(unknown.any(axis=1) & ~unknown.all(axis=1))):
        raise InputError(
            f"{given.origin}: bag '{given.ids[partly[0]]}' has only some of its labels. "
            "Give all of them, with 0 for no, or none."
        )
    instances = sum(map(len, given.X))
    if method not in {"auto", "of-miml"}:
        refuse_over(instances, MAX_INSTANCES, "instances", "Use --method of-miml")
        refuse_over(len(given.X), MAX_BAGS, "bags", "Use --method of-miml")
    models = {
        "sparse-miml": [SparseMIML()],
        "markov-miml": [MarkovMIML()],
        "of-miml": [OFMIML(random_state=seed % 2**32)],
        "miml-knn": [MIMLkNN()],
        "mimlsvm": [MIMLSVM(random_state=seed % 2**32)],
    }
    usual = ["of-miml", "sparse-miml", "miml-knn"] if instances <= FEW_INSTANCES else ["of-miml"]
    candidates = chosen_methods(method, models, usual)
    return LabelledBags(given, fill_in(given.origin, given.X, given.labels, candidates, seed))
