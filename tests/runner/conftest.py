from pathlib import Path

import numpy as np
import pytest

MODELS = '''
import os, time
import numpy as np

class Mean:
    def fit(self, X, y):
        self.value = y.mean()
    def predict(self, X):
        return np.full(len(X), self.value)

class Noisy(Mean):
    """Draws from the global stream. After two fits, waits while the file PAUSE exists.

    It then leaves a file named after the process that started its worker."""
    def fit(self, X, y):
        fits = os.environ["FITS"] = os.environ.get("FITS", "") + "."
        while len(fits) > 2 and os.path.exists(os.environ.get("PAUSE", "")):
            open(os.environ["PAUSE"] + f".{os.getppid()}", "w").close()
            time.sleep(0.05)
        self.value = y.mean() + np.random.normal()

class Broken(Mean):
    def fit(self, X, y):
        print("chatter")
        raise RuntimeError("out of luck")
'''
LINEAR = """
import numpy as np

class Linear:
    def __init__(self, alpha=1.0):
        self.alpha = alpha
    def fit(self, X, y):
        from helper import penalty
        self.w = np.linalg.solve(X.T @ X + penalty(self.alpha) * np.eye(X.shape[1]), X.T @ y)
    def predict(self, X):
        return X @ self.w
"""
SPEC = """
title: A study
protocol: {name: holdout, repeats: 6}
datasets: [{file: rows.npz}]
methods:
  mean: {estimator: "models:Mean"}
  noisy: {estimator: "models:Noisy"}
  linear: {estimator: "linear:Linear", tune: {alpha: [0.1, 100]}, against: mean}
metrics: [rmse]
"""


@pytest.fixture
def study(monkeypatch):
    """study.yaml in the working folder, with its own data and estimators."""
    monkeypatch.setenv("FITS", "")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 3))
    np.savez("rows.npz", X=X, y=X @ [1, 2, 3] + rng.normal(size=60))
    Path("models.py").write_text(MODELS)
    Path("linear.py").write_text(LINEAR)
    Path("helper.py").write_text("def penalty(alpha):\n    return alpha * 1\n")
    Path("study.yaml").write_text(SPEC)
    return "study.yaml"
