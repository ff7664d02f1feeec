"""Results made by hand, so that a test of how they are shown need not run anything."""

from statistics import fmean

from privml_cli.result import Cell, Comparison, Result

PROVENANCE = {
    "versions": {"privml": "1"}, "data_sha256": {}, "seed": 0, "device": "cpu", "changes": [],
    "trials": 1, "cpu_seconds": 1,
}  # fmt: skip
METRICS = {
    "r": {"id": "r", "label": "R", "better": "higher"},
    "rmse": {"id": "rmse", "label": "RMSE", "better": "lower"},
}


def cell(method, *values, dataset="d", metric="r", setting=None, **more):
    return Cell(
        dataset=dataset, method=method, metric=metric, setting=setting or {}, values=list(values),
        mean=fmean(values), **more,
    )  # fmt: skip


def against(rival, difference, reach, outcome, **more):
    interval = (difference - reach, difference + reach)
    return Comparison(
        against=rival, difference=difference, interval=interval, p=0.01, wins=2, pairs=2,
        outcome=outcome, matters=0.01, **more,
    )  # fmt: skip


def result(cells, layout=None, kind="user", **changes):
    """Each data set and method is labelled with its name."""
    fields = {
        "id": "t", "title": "A title", "source": "", "quick": False, "absent": {},
        "datasets": {c.dataset: {"kind": kind, "label": c.dataset} for c in cells},
        "methods": {c.method: {"label": c.method, "role": c.role} for c in cells},
        "metrics": {c.metric: METRICS[c.metric] for c in cells},
        "cells": cells, "tests": ["block test"], "provenance": PROVENANCE,
        "layout": layout if isinstance(layout, list) else [layout or {}],
    }  # fmt: skip
    return Result.model_validate(fields | changes)


def study(**changes):
    """A method with PI that lowers the error, its twin, its control and an oracle; and a claim."""
    tests = [against("plain", -0.1, 0.02, "better"), against("shuffled", -0.11, 0.03, "better")]
    cells = [
        cell("plain", 0.49, 0.51, metric="rmse"),
        cell("ours", 0.39, 0.41, metric="rmse", comparisons=tests, pi_verdict="helped"),
        cell("shuffled", 0.5, 0.52, metric="rmse", role="control"),
        cell("oracle", 0.2, 0.22, metric="rmse", role="oracle"),
    ]
    place = {"dataset": "d", "metric": "rmse"}
    gain = place | {
        "method": "ours", "rival": place | {"method": "plain"}, "gain": 0.1, "p": 0.01,
        "interval": (0.08, 0.12), "outcome": "better", "matters": 0.01,
    }  # fmt: skip
    finding = {"claim": "PI helps", "status": "holds", "evidence": "better in 1", "gains": [gain]}
    return result(cells, **{"findings": [finding], "notes": ["A note."]} | changes)
