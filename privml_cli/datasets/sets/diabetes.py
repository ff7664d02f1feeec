"""The diabetes study of Efron et al., as scikit-learn bundles it."""

from sklearn.datasets import load_diabetes

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

ORDINARY = 4


def load(source: Source) -> Dataset:
    study = load_diabetes(scaled=False)
    return Dataset(
        X=study.data[:, :ORDINARY],
        y=study.target,
        X_priv=study.data[:, ORDINARY:],
        feature_names=tuple(study.feature_names[:ORDINARY]),
        target_names=("progression",),
        priv_names=tuple(study.feature_names[ORDINARY:]),
        notes=("Real patients: age, sex, body mass and blood pressure predict the disease's "
               "progress, and six serum values are the PI.",),
    )  # fmt: skip
