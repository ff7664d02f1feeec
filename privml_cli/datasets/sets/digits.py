"""The 1,797 8 x 8 digits that scikit-learn bundles."""

from sklearn.datasets import load_digits

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset


def load(source: Source) -> Dataset:
    """Pixels run from 0 to 16."""
    X, y = load_digits(return_X_y=True)
    return Dataset(X=X, y=y, classes=tuple("0123456789"))
