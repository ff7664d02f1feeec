"""Labelling in rounds with scikit-activeml's strategies and scikit-learn's learners."""

import warnings

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.semi_supervised import LabelSpreading

STRATEGIES = ("RandomSampling", "margin", "TypiClust", "MaxHerding", "Badge", "DropQuery")
BATCH, ROUNDS = 20, 6


def accuracies(X, y, seed):
    """For each strategy and learner, the accuracy on the unlabelled items after the last round."""
    Z = normalize(PCA(min(128, *X.shape), random_state=0).fit_transform(X))
    found = {}
    with warnings.catch_warnings(action="ignore"):
        for name in STRATEGIES:
            known = ~np.isnan(labels_after_rounds(name, Z, y, seed))
            linear = _logistic().fit(Z[known], y[known]).predict(Z)
            spread = LabelSpreading("knn", n_neighbors=5, alpha=0.9, max_iter=200)
            spread.fit(Z, np.where(known, y, -1))
            found[f"{name}, logistic"] = np.mean((linear == y)[~known])
            found[f"{name}, LabelSpreading"] = np.mean((spread.transduction_ == y)[~known])
    return found


def labels_after_rounds(name, Z, y, seed):
    labels = np.full(len(y), np.nan)
    for turn in range(ROUNDS):
        picks = query(name, Z, labels, np.unique(y), ROUNDS * seed + turn)
        labels[picks] = y[picks]
    return labels


def query(name, Z, labels, classes, seed):
    from skactiveml import pool
    from skactiveml.classifier import SklearnClassifier

    options = {
        "margin": {"method": "margin_sampling"},
        "MaxHerding": {"metric_dict": {"gamma": 1}},
        "DropQuery": {"cluster_algo_dict": {"random_state": seed}},
    }.get(name, {})
    strategy = getattr(pool, name, pool.UncertaintySampling)(random_state=seed, **options)
    if name not in {"margin", "Badge", "DropQuery"}:
        return strategy.query(Z, labels, batch_size=BATCH)
    learner = SklearnClassifier(_logistic(), classes=classes, random_state=seed)
    return strategy.query(Z, labels, learner, batch_size=BATCH)


def _logistic():
    return LogisticRegression(C=100, max_iter=1000)
