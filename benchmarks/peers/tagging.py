"""Tags by one linear SVM each: scale, try four costs in three folds, and refit."""

import joblib
import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC


def train(file):
    data, scaler = np.load(file), StandardScaler()
    X, grid = scaler.fit_transform(data["X"]), {"estimator__C": [0.2, 0.6, 2, 6]}
    search = GridSearchCV(OneVsRestClassifier(LinearSVC()), grid, scoring="average_precision", cv=3)
    search.fit(X / X.shape[1] ** 0.5, data["Y"])
    joblib.dump((scaler, search.best_estimator_), "peer.joblib")
