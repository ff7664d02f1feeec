"""Learning from privileged columns with pandas and scikit-learn, which has no SVR+ or KRR+.

The columns x0, x1... are features, z0, z1... are privileged, and y is the target.
"""

import joblib
import numpy as np
import pandas as pd
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

TUNING_ROWS, EXACT_ROWS, COMPONENTS = 900, 3000, 512  #: as in privml
ALPHAS = [10, 1, 0.1, 0.01]


def search(model, grid, X, y):
    found = GridSearchCV(model, grid, scoring="neg_mean_squared_error", cv=3, refit=False)
    found.fit(X[:TUNING_ROWS], y[:TUNING_ROWS])
    return found.best_score_, model.set_params(**found.best_params_)


def plain(X, y):
    grid = {"alpha": ALPHAS, "gamma": np.r_[0.1, 0.4, 1.6] / X.shape[1]}
    return search(KernelRidge(kernel="rbf"), grid, X, y)[1]


def fitted(model, X, y):
    if len(X) > EXACT_ROWS and isinstance(model, KernelRidge):
        features = Nystroem(gamma=model.gamma, n_components=COMPONENTS, random_state=0)
        model = make_pipeline(features, Ridge(model.alpha))
    return model.fit(X, y)


def with_pi(first, X, y, Z):
    """The better of kernel ridge and SVR, on labels less what the PI tells of `first`'s errors."""
    some = slice(TUNING_ROWS)
    errors = y[some] - cross_val_predict(first, X[some], y[some], cv=3)
    cleaned = y - LinearRegression().fit(Z[some], errors).predict(Z)
    found = [
        search(KernelRidge(kernel="rbf", gamma=first.gamma), {"alpha": ALPHAS}, X, cleaned),
        search(SVR(gamma=first.gamma), {"C": [0.3, 1, 3, 10]}, X, cleaned),
    ]
    return fitted(max(found, key=lambda pair: pair[0])[1], X, cleaned)


def read(file):
    table = pd.read_csv(file)
    return table.filter(regex="^x").to_numpy(), table.y.to_numpy(), table.filter(regex="^z").values


def train(file):
    (X, y, Z), scaler = read(file), StandardScaler()
    X, centred = scaler.fit_transform(X), y - y.mean()
    joblib.dump((scaler, with_pi(plain(X, centred), X, centred, Z), y.mean()), "peer.joblib")
