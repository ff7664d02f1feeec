"""scikit-learn's estimator checks, for every estimator that the library exports.

The checks give a matrix X and a vector y. An estimator that takes something else gets that made
from them. A check that still cannot apply is listed here with the reason.
"""

import inspect
from functools import partial, wraps
from unittest import SkipTest

import numpy as np
import pytest
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import LogisticRegression
from sklearn.utils import estimator_checks as checks

from privml_cli import algorithms
from privml_cli.algorithms.miml.base import BagEstimator
from privml_cli.algorithms.multilabel.base import MultiLabelClassifier, Transductive
from privml_cli.algorithms.shared.collection import CollectionClassifier

EXPORTED = [getattr(algorithms, name) for name in algorithms.__all__]
ESTIMATORS = [e for e in EXPORTED if inspect.isclass(e) and issubclass(e, BaseEstimator)]

#: What a class cannot be built without, and what keeps its many fits short.
SETTINGS = {
    "AttributeNet": {"epochs": 10},
    "EncodedPI": {"encoder": algorithms.MixedRBM(n_iter=5), "regressor": algorithms.SVRPlus()},
    "LDSGNN": {"max_iter": 1, "final_steps": 20},
    "MixedRBM": {"n_iter": 5},
    "MultiLabelRanker": {"epochs": 1},
    "NeighbourVote": {"k": 3},
    "NIMA": {"epochs": 10},
    "OneAgainstRest": {"estimator": LogisticRegression()},
    "PrivilegedSearch": {"methods": ("ridge",)},
    "PseudoLabel": {"slices": 2},
}

#: For a class and its subclasses: the checks that cannot apply, by reason.
CANNOT_APPLY = {
    (algorithms.PrivilegedRegressor, algorithms.PrivilegedClassifier): {
        "folds and bags are random draws of rows, which repeating a row changes": [
            "check_sample_weight_equivalence_on_dense_data"
        ],
    },
    MultiLabelClassifier: {
        "they expect one class for each item, not a row of labels": [
            "check_classifiers_classes",
            "check_classifiers_one_label",
            "check_classifiers_train",
        ],
    },
    algorithms.MLkNN: {
        "they expect a probability for each of two classes, not for each label": [
            "check_decision_proba_consistency",
            "check_estimator_sparse_array",
            "check_estimator_sparse_matrix",
        ],
    },
    Transductive: {
        "new items are solved together, so each depends on the others": [
            "check_methods_subset_invariance"
        ],
        "fit only keeps the data; the solver runs in predict": [
            "check_non_transformer_estimators_n_iter"
        ],
    },
    BagEstimator: {
        "a data frame, a sparse matrix or a vector is no list of bags": [
            "check_dataframe_column_names_consistency",
            "check_estimator_sparse_array",
            "check_estimator_sparse_matrix",
            "check_estimator_sparse_tag",
            "check_fit2d_predict1d",
        ],
    },
    algorithms.OFMIML: {
        "its anchors are a random draw from the new items too": [
            "check_methods_sample_order_invariance"
        ],
    },
    CollectionClassifier: {
        "it uses -1 as a class, which here marks an unlabelled item": ["check_classifiers_classes"],
    },
}

#: These learn from no table of samples, so only the checks that fit nothing apply.
WITHOUT_SAMPLES = {
    "LeastSquaresCT": "fit takes a scanner's system matrix and its measurements",
    "TotalVariationCT": "fit takes a scanner's system matrix and its measurements",
    "TMI": "fit takes a list of networks",
}
CHECKS_WITHOUT_DATA = [
    checks.check_estimator_cloneable,
    checks.check_estimator_repr,
    checks.check_valid_tag_types,
    checks.check_mixin_order,
    checks.check_no_attributes_set_in_init,
    checks.check_parameters_default_constructible,
    checks.check_do_not_raise_errors_in_init_or_set_params,
    checks.check_get_params_invariance,
    checks.check_set_params,
]
#: scikit-learn runs these on its own estimators, but leaves them out of `check_estimator`.
DATA_FRAME_CHECKS = [checks.check_dataframe_column_names_consistency]
TRANSFORMER_CHECKS = [
    checks.check_set_output_transform_pandas,
    checks.check_transformer_get_feature_names_out,
    checks.check_transformer_get_feature_names_out_pandas,
]


def privileged(kind, X, y):
    """Any PI of the shape that this kind of estimator takes."""
    rows = X.shape[0] if hasattr(X, "shape") else len(np.asarray(X))
    wave = np.sin(np.arange(rows))
    if issubclass(kind, MultiLabelClassifier):
        return np.outer(wave, np.ones(np.asarray(y).shape[1:] or 1))
    if kind is algorithms.NIMA:  # votes for a low and a high grade, which must follow the score
        scores = np.asarray(y).ravel()
        order = scores.argsort().argsort() if len(scores) == rows else wave + 1
        return np.column_stack([rows - order, order + 1])
    return wave


def label_matrix(y):
    """A vector is one label. The checks call their two classes 1 and 2 as often as 0 and 1."""
    Y = np.asarray(y)
    Y = Y[:, None] if Y.ndim == 1 else Y
    return Y - 1 if np.isin(Y, (1, 2)).all() else Y


def adapt(kind, monkeypatch):
    fit = kind.fit

    @wraps(fit)
    def adapted(self, X, y=None, *args, **options):
        if issubclass(kind, MultiLabelClassifier) and y is not None:
            y = label_matrix(y)
        if "X_priv" in inspect.signature(fit).parameters:
            options.setdefault("X_priv", privileged(kind, X, y))
        return fit(self, X, y, *args, **options)

    monkeypatch.setattr(kind, "fit", adapted)
    if issubclass(kind, BagEstimator):  # each row is a bag of one instance
        items, tags = kind._items, kind(**SETTINGS.get(kind.__name__, {})).__sklearn_tags__()
        assert not tags.input_tags.two_d_array
        tags.input_tags.two_d_array = True
        monkeypatch.setattr(kind, "__sklearn_tags__", lambda _: tags)
        monkeypatch.setattr(
            kind, "_items", lambda self, X, reset: items(self, np.asarray(X)[:, None], reset)
        )


def checks_for(estimator):
    name = type(estimator).__name__
    if name in WITHOUT_SAMPLES:
        return [partial(check, name) for check in CHECKS_WITHOUT_DATA]
    more = DATA_FRAME_CHECKS + (
        TRANSFORMER_CHECKS if isinstance(estimator, TransformerMixin) else []
    )
    usual = [check for _, check in checks.estimator_checks_generator(estimator, mark=None)]
    assert len(usual) > 30, "The tags switch the checks off."
    return usual + [partial(check, name) for check in more]


def name_of(check):
    return name_of(check.func) if isinstance(check, partial) else check.__name__


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "kind", ESTIMATORS, ids=lambda kind: f"{kind.__module__.split('.')[2]}-{kind.__name__}"
)
def test_scikit_learns_checks(kind, monkeypatch):
    estimator = kind(**SETTINGS.get(kind.__name__, {}))
    if kind.__name__ not in WITHOUT_SAMPLES:
        adapt(kind, monkeypatch)
    excused = {
        name
        for base, reasons in CANNOT_APPLY.items()
        if issubclass(kind, base)
        for names in reasons.values()
        for name in names
    }
    failures = []
    for check in checks_for(estimator):
        if name_of(check) not in excused:
            try:
                check(estimator)
            except SkipTest:  # it needs a package or a method that is not there
                continue
            except Exception as error:
                failures.append(f"{name_of(check)}: {' '.join(repr(error).split())[:300]}")
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
