"""Fills in the missing labels of a multi-label table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli import algorithms
from privml_cli.algorithms import LRML, SLRM, BinaryRelevance, MLkNN
from privml_cli.algorithms.multilabel.binary_relevance import MAX_ROWS as MAX_SVM_ROWS
from privml_cli.inputs.gaps import PartlyLabelled, read_partly_labelled
from privml_cli.inputs.rewriting import Rewritten
from privml_cli.inputs.table import Source, stacked
from privml_cli.progress import track
from privml_cli.workflows.filling import Filling, chosen_methods, fill_in, refuse_over
from privml_cli.workflows.model import Model

MAX_ROWS = 500_000
#: Above this many rows, `auto` leaves the support vector machines out: they would take longest.
SVM_ROWS = 5000


@dataclass(frozen=True)
class Completed:
    given: PartlyLabelled
    filling: Filling
    seed: int

    def table(self, with_scores: bool = False) -> Rewritten:
        """The user's table with its gaps filled, and perhaps a score beside each filled cell."""
        return self.filling.written_into(self.given.table, self.given.names, with_scores)

    def model(self) -> Model:
        """A model for new rows, with a `PrivilegedClassifier` on each label's known entries.

        LRML and SLRM cannot be that, as their answer for a row depends on the rows beside it.
        """
        items, labels = self.given.items, self.given.labels
        classifiers = []
        for y in track(labels.Y.T, "Training the model", labels.Y.shape[1]):
            known = ~np.isnan(y)
            classifier = algorithms.PrivilegedClassifier(random_state=self.seed % 2**32)
            varies = np.ptp(y[known]) > 0
            classifiers.append(
                classifier.fit(items.X[known], y[known].astype(int)) if varies else y[known][0]
            )
        about = {"spellings": labels.spellings.tolist()}
        return Model(
            "labels",
            classifiers,
            items.recipe,
            self.given.names,
            id_name=items.id_name,
            about=about,
        )


def complete_labels(
    *sources: Source,
    labels: Sequence[str] = (),
    ignore: Sequence[str] = (),
    method: str = "auto",
    seed: int = 0,
) -> Completed:
    """Fill the gaps of the `labels` columns, in one table or in several of the same columns.

    `method` is lrml, slrm, ml-knn, binary-relevance, or by default the one of them that best
    recovers known labels when they are hidden.
    """
    given = read_partly_labelled(stacked(sources), labels, ignore)
    rows = len(given.table)
    refuse_over(rows, MAX_ROWS, "rows", "Split the file")
    if method == "binary-relevance":
        refuse_over(rows, MAX_SVM_ROWS, "rows", "Choose another --method")
    models = {
        "lrml": [LRML(centre=True), LRML(centre=True, rank_weight=0.3)],
        "slrm": [SLRM()],
        "ml-knn": [MLkNN()],
        "binary-relevance": [BinaryRelevance(), BinaryRelevance(C=10)],
    }
    usual = [name for name in models if name != "binary-relevance" or rows <= SVM_ROWS]
    candidates = chosen_methods(method, models, usual)
    return Completed(
        given, fill_in(given.table.path, given.items.X, given.labels, candidates, seed), seed
    )
