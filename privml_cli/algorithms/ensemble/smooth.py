"""The linear and kernel members of the stack."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from privml_cli.algorithms.ensemble.calibration import Calibration, link
from privml_cli.algorithms.ensemble.design import Inputs
from privml_cli.algorithms.ensemble.paths import against_the_rest, elastic_net, logistic, ridge
from privml_cli.algorithms.ensemble.problem import Member, Problem
from privml_cli.algorithms.shared.kernels import Kernel

FEWEST_LANDMARKS, MOST_LANDMARKS = 64, 400
LINEAR_SHARE = 0.1  #: the weight of the linear kernel beside the RBF, which cannot extrapolate


@dataclass(frozen=True)
class Linear:
    view: str  #: of `Inputs`
    coef: np.ndarray
    intercept: np.ndarray
    is_logistic: bool = False

    def predict(self, inputs: Inputs) -> np.ndarray:
        view = inputs.tamed if self.view == "tamed" else inputs.straight
        scores = view @ self.coef + self.intercept
        return against_the_rest(scores) if self.is_logistic else scores


@dataclass(frozen=True)
class KernelRidge:
    stretch: float
    landmarks: np.ndarray
    coef: np.ndarray
    linear: Linear
    link: Calibration | None

    def predict(self, inputs: Inputs) -> np.ndarray:
        bent = Kernel("rbf").apply(inputs.tamed * self.stretch, self.landmarks, self.coef)
        scores = bent + self.linear.predict(inputs)
        return self.link(scores) if self.link else scores


def linear_members(problem: Problem) -> Iterator[Member]:
    has_classes = problem.targets.has_classes
    solver = logistic if has_classes else ridge
    plans = [("straight", solver), ("tamed", solver)]
    if not has_classes:
        plans.append(("straight", elastic_net))
    for view, solve in plans:
        fit = solve(getattr(problem.inputs, view), problem)
        yield Member(Linear(view, fit.coef, fit.intercept, has_classes), fit.left_out)


def kernel_member(problem: Problem, gamma: float) -> Member:
    """Kernel ridge regression on Nyström features. `gamma` is for variances that add up to 1.

    The landmarks are drawn from a normal law with the rows' mean and covariance, so that the model
    holds no training row.
    """
    tamed = problem.inputs.tamed
    stretch = float(np.sqrt(gamma / (tamed.var(axis=0).sum() or 1.0)))
    F, kernel = tamed * stretch, Kernel("rbf")
    count = int(np.clip(len(F) // 4, FEWEST_LANDMARKS, MOST_LANDMARKS))
    mixtures = problem.rng.standard_normal((count, len(F))) / np.sqrt(len(F))
    landmarks = F.mean(axis=0) + mixtures @ (F - F.mean(axis=0))
    root = np.linalg.cholesky(kernel(landmarks) + 1e-8 * np.eye(count))
    features = solve_triangular(root, kernel(F, landmarks).T, lower=True, check_finite=False).T
    scale = np.sqrt(LINEAR_SHARE / gamma)
    fit = ridge(np.hstack([features, scale * F]), problem)
    coef = solve_triangular(root.T, fit.coef[:count], check_finite=False)
    linear = Linear("tamed", scale * stretch * fit.coef[count:], fit.intercept)
    to_answers = link(fit.left_out, problem.targets) if problem.targets.has_classes else None
    left_out = to_answers(fit.left_out) if to_answers else fit.left_out
    return Member(KernelRidge(stretch, landmarks, coef, linear, to_answers), left_out)
