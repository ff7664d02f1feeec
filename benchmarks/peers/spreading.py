"""Labels for a collection from a few, with scikit-learn. A label of -1 is not known."""

import warnings

import numpy as np
from sklearn.semi_supervised import LabelSpreading


def spread(X, y):
    with warnings.catch_warnings(action="ignore"):  # it stops at its default of 30 steps
        return LabelSpreading("knn", n_neighbors=20, alpha=0.8).fit(X, y)


def expand(items, labels):
    import pandas as pd

    X, few = np.load(items)["X"], pd.read_csv(labels)
    y = np.full(len(X), -1)
    y[few.id - 1] = few.label
    model = spread(X, y)
    found = {"label": model.transduction_, "confidence": model.label_distributions_.max(axis=1)}
    print(pd.DataFrame(found).to_csv(index_label="id"))
