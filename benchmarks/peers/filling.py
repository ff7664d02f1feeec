"""Fills in a table's labels with the best of three scikit-learn classifiers on a hidden fifth.

The columns x0, x1... are features and y0, y1... labels. A row has all its labels, or none.
"""

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hamming_loss
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

SAMPLE = 5000  #: as in privml: the most rows to choose on, and the most for an SVM


def fill(table):
    X, labels = scale(table.filter(regex="^x").to_numpy()), table.filter(regex="^y")
    known = labels.notna().all(axis=1).to_numpy()
    Y = labels[known].to_numpy(int)
    models = [OneVsRestClassifier(LogisticRegression()), KNeighborsClassifier(10)]
    models += [OneVsRestClassifier(SVC())] * (len(X) <= SAMPLE)
    A, B, a, b = train_test_split(X[known][:SAMPLE], Y[:SAMPLE], test_size=0.2, random_state=0)
    best = min(models, key=lambda model: hamming_loss(b, model.fit(A, a).predict(B)))
    table.loc[~known, labels.columns] = best.fit(X[known], Y).predict(X[~known])
    return table


def complete(file):
    print(fill(pd.read_csv(file)).to_csv(index=False))


def bags(file):
    """A bag is its instances' mean, least and greatest values."""
    groups = (table := pd.read_csv(file, index_col="bag")).filter(regex="^x").groupby("bag")
    pooled = [getattr(groups, name)().add_suffix(name) for name in ("mean", "min", "max")]
    labels = table.filter(regex="^y").groupby("bag").first()
    print(fill(pd.concat([*pooled, labels], axis=1))[labels.columns].to_csv())
