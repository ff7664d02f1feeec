"""Ridge, logistic and elastic-net regression along a path of penalties, averaged by likelihood."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve, solve_triangular
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning

from privml_cli.algorithms.ensemble.problem import Problem, Targets

#: Shares of the Gram matrix's trace. The least suit smooth spectra, whose signal is faint.
RIDGE_PENALTIES = np.logspace(1, -10, 23)
LOGISTIC_PENALTIES = np.logspace(-0.5, -7, 14)
LASSO_PENALTIES = np.logspace(0, -2.5, 10)  #: shares of the penalty that zeroes every coefficient
NEWTON_STEPS, NEWTON_TOL = 20, 1e-3
PATIENCE = 2  #: the logistic path ends after this many penalties without a better score


@dataclass(frozen=True)
class LinearFit:
    coef: np.ndarray
    intercept: np.ndarray
    left_out: np.ndarray


@dataclass(frozen=True)
class _Axes:
    """The principal axes of some weighted rows: `scores` = (F − centre) @ directions."""

    centre: np.ndarray
    directions: np.ndarray
    variances: np.ndarray
    scores: np.ndarray


def _axes(F: np.ndarray, weights: np.ndarray) -> _Axes:
    centre = weights @ F / weights.sum()
    centred = F - centre
    root = centred * np.sqrt(weights)[:, None]
    is_wide = F.shape[1] > len(F)
    variances, vectors = np.linalg.eigh(root @ root.T if is_wide else root.T @ root)
    kept = variances > max(1e-13 * variances.sum(), 1e-20)
    variances, vectors = variances[kept], vectors[:, kept]
    directions = root.T @ vectors / np.sqrt(variances) if is_wide else vectors
    return _Axes(centre, directions, variances, centred @ directions)


def ridge(F: np.ndarray, problem: Problem) -> LinearFit:
    """Single rows are left out exactly, in closed form; groups by fitting each fold."""
    targets = problem.targets
    axes = _axes(F, targets.weights)
    penalties = RIDGE_PENALTIES[:, None] * (axes.variances.sum() or 1.0)
    # Those far below every variance all give about least squares, and must not outvote the rest.
    prior = np.sqrt(
        np.minimum(1, 10 * penalties[:, 0] / axes.variances.min(initial=penalties.max()))
    )
    path = _ridge_path(axes, targets, penalties)
    if targets.units is None:
        leverage = (axes.scores**2 @ (1 / (axes.variances + penalties)).T).T + 1 / len(F)
        room = np.maximum(1 - targets.weights * leverage, 1e-12)[:, :, None]
        left_out = targets.Y - (targets.Y - targets.mean - _along(axes.scores, path)) / room
        # Near interpolation the left-out errors move together, and some are small by luck.
        may_interpolate = 2 * len(axes.variances) >= len(F)
        errors = _marginal_errors(axes, targets, penalties) if may_interpolate else None
        shares = targets.likelihoods(left_out, prior, errors)
    else:
        left_out = np.empty((len(penalties), *targets.Y.shape))
        for fold in problem.folds:
            rest = targets.take(fold.train)
            own = _axes(axes.scores[fold.train], rest.weights)
            scores = (axes.scores[fold.test] - own.centre) @ own.directions
            left_out[:, fold.test] = rest.mean + _along(scores, _ridge_path(own, rest, penalties))
        shares = targets.likelihoods(left_out, prior)
    coef = axes.directions @ np.tensordot(shares, path, 1)
    return LinearFit(coef, targets.mean - axes.centre @ coef, np.tensordot(shares, left_out, 1))


def _ridge_path(axes: _Axes, targets: Targets, penalties: np.ndarray) -> np.ndarray:
    moments = axes.scores.T @ (targets.weights[:, None] * (targets.Y - targets.mean))
    return moments / (axes.variances + penalties)[:, :, None]


def _marginal_errors(axes: _Axes, targets: Targets, penalties: np.ndarray) -> np.ndarray:
    """Wahba's GML score, which is least where the marginal likelihood is greatest."""
    centred = targets.Y - targets.mean
    along = np.square(axes.scores.T @ (targets.weights[:, None] * centred)).sum(1) / axes.variances
    beyond = max(targets.weights @ np.square(centred).sum(axis=1) - along.sum(), 0)
    kept = penalties / (axes.variances + penalties)
    return (beyond + kept @ along + 1e-20) / np.exp(np.log(kept).sum(1) / max(len(centred) - 1, 1))


def _along(scores: np.ndarray, path: np.ndarray) -> np.ndarray:
    """`scores @ path`, as one product."""
    return np.tensordot(scores, path, (1, 1)).transpose(1, 0, 2)


def against_the_rest(logits: np.ndarray) -> np.ndarray:
    """Probabilities from each class's logit against the rest; for two, from the second's alone."""
    each = expit(logits) + 1e-12
    if logits.shape[-1] == 1:
        each = np.concatenate([expit(-logits) + 1e-12, each], axis=-1)
    return each / each.sum(axis=-1, keepdims=True)


def logistic(F: np.ndarray, problem: Problem) -> LinearFit:
    """Each class against the rest, with soft labels. One Newton step leaves a row or a fold out."""
    targets = problem.targets
    axes = _axes(F, targets.weights)
    G = np.column_stack([axes.scores, np.ones(len(F))])
    Y = targets.Y[:, 1:] if targets.Y.shape[1] == 2 else targets.Y
    coef, path, left_out, errors = np.zeros((G.shape[1], Y.shape[1])), [], [], []
    for share in LOGISTIC_PENALTIES:
        penalty = np.append(np.full(len(axes.variances), share * axes.variances.sum()), 0.05)
        fits = [_newton(G, y, problem, penalty, own) for y, own in zip(Y.T, coef.T, strict=True)]
        coef, logits = (np.column_stack(part) for part in zip(*fits, strict=True))
        path.append(coef)
        left_out.append(against_the_rest(logits))
        errors.append(targets.error(left_out[-1]))
        if len(errors) > max(int(np.argmin(errors)) + PATIENCE, 2 * PATIENCE):
            break
    shares = targets.likelihoods(np.array(left_out))
    mean = np.tensordot(shares, path, 1)
    coef = axes.directions @ mean[:-1]
    return LinearFit(coef, mean[-1] - axes.centre @ coef, np.tensordot(shares, left_out, 1))


def _newton(
    G: np.ndarray, y: np.ndarray, problem: Problem, penalty: np.ndarray, coef: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients, and each row's logit from a fit without it."""
    weights = problem.targets.weights

    def loss(point: np.ndarray) -> float:
        logits = G @ point
        return weights @ (np.logaddexp(0, logits) - y * logits) + penalty @ point**2 / 2

    for _ in range(NEWTON_STEPS):
        p = expit(G @ coef)
        pulls, roots = weights * (p - y), G * np.sqrt(weights * p * (1 - p))[:, None]
        hessian, gradient = roots.T @ roots + np.diag(penalty), G.T @ pulls + penalty * coef
        factor = cho_factor(hessian, lower=True, check_finite=False)
        step = cho_solve(factor, gradient, check_finite=False)
        if gradient @ step < NEWTON_TOL:
            break
        before = loss(coef)
        while loss(coef - step) > before:
            step /= 2
        coef = coef - step
    logits = G @ coef
    if problem.targets.units is None:
        reach = np.square(solve_triangular(factor[0], G.T, lower=True, check_finite=False)).sum(0)
        return coef, logits + reach * pulls / np.maximum(1 - reach * weights * p * (1 - p), 1e-6)
    for held in (fold.test for fold in problem.folds):
        rest = hessian - roots[held].T @ roots[held]
        logits[held] += G[held] @ np.linalg.solve(rest, G[held].T @ pulls[held])
    return coef, logits


def elastic_net(F: np.ndarray, problem: Problem) -> LinearFit:
    """For one column of numbers. It finds the few features that matter among many."""
    targets = problem.targets
    largest = np.abs((targets.weights * (targets.Y - targets.mean)[:, 0]) @ F).max() / len(F)
    penalties = LASSO_PENALTIES * (largest or 1.0)
    left_out = np.empty((len(penalties), *targets.Y.shape))
    for fold in problem.folds:
        coefs, intercepts = _sparse_path(F[fold.train], targets.take(fold.train), penalties)
        left_out[:, fold.test, 0] = (F[fold.test] @ coefs + intercepts).T
    shares = targets.likelihoods(left_out)
    coefs, intercepts = _sparse_path(F, targets, penalties)
    return LinearFit(
        coefs @ shares[:, None], intercepts @ shares[:, None], np.tensordot(shares, left_out, 1)
    )


def _sparse_path(
    F: np.ndarray, targets: Targets, penalties: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.linear_model import enet_path

    centre, root = targets.weights @ F / len(F), np.sqrt(targets.weights)
    G, y = np.asfortranarray((F - centre) * root[:, None]), (targets.Y - targets.mean)[:, 0] * root
    # A path that stops early is judged like any other, by its answers on left-out rows.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, coefs, _ = enet_path(
            G, y, l1_ratio=0.9, alphas=penalties, tol=1e-3, max_iter=100, check_input=False,
            precompute=G.T @ G if len(G) > G.shape[1] else False, Xy=G.T @ y,
        )  # fmt: skip
    return coefs, targets.mean - centre @ coefs
