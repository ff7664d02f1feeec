"""What a user would fit to a table without privml. Each gives numbers, or probabilities."""

import tempfile
import time
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def scikit_learn(has_classes: bool) -> dict[str, Any]:
    linear: Any = linear_model.RidgeCV(np.logspace(-6, 5, 23))
    forest: Any = ensemble.RandomForestRegressor(random_state=0)
    boosting: Any = ensemble.HistGradientBoostingRegressor(random_state=0)
    if has_classes:
        linear = linear_model.LogisticRegressionCV(
            Cs=np.logspace(-3, 3, 7), cv=3, scoring="neg_log_loss", max_iter=300
        )
        forest = ensemble.RandomForestClassifier(random_state=0)
        boosting = ensemble.HistGradientBoostingClassifier(random_state=0)
    return {"linear": _encoded(linear), "forest": _encoded(forest), "boosting": boosting}


def _encoded(model: Any) -> Any:
    indicators = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (indicators, make_column_selector(dtype_include="category")),
        remainder=make_pipeline(SimpleImputer(), StandardScaler()),
    )
    return make_pipeline(columns, model)


def autogluon(folder: str, task: str) -> None:
    """Runs in AutoGluon's own environment, on the folder's train.parquet and test.parquet."""
    from autogluon.tabular import TabularPredictor

    train, test = (pd.read_parquet(f"{folder}/{part}.parquet") for part in ("train", "test"))
    import catboost, lightgbm, xgboost  # noqa: E401, F401, I001 (loading them is not timed)

    with tempfile.TemporaryDirectory() as models:
        start = time.process_time()
        predictor = TabularPredictor("target", task, path=models, verbosity=0)
        predictor.fit(train, excluded_model_types=["NN_TORCH", "FASTAI"], num_cpus=1)
        if task == "regression":
            answers = predictor.predict(test)
        else:
            answers = predictor.predict_proba(test)[np.unique(train["target"])]
        seconds = time.process_time() - start
        np.savez(f"{folder}/answers.npz", answers=answers, seconds=seconds)
