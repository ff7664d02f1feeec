"""Solves a `Problem` to a given duality gap, and chooses how.

ADMM converges fast where the kernels have a high rank, which is where an active set would be large
and slow; and it crawls where they have a low one. So ADMM starts, and hands over if it slows down.
"""

from dataclasses import replace

import numpy as np

from privml_cli.algorithms.svplus.active_set import refine
from privml_cli.algorithms.svplus.admm import Admm
from privml_cli.algorithms.svplus.problem import Problem, Solution
from privml_cli.algorithms.svplus.spaces import MatrixSpace

BURST = 25  #: steps between certificates
PATIENCE = 250  #: an active-set finish takes about as long as this many steps
LARGEST_ACTIVE_SET = 3000  #: for features; a kernel matrix is as large as any active set's factor


def solve(
    problem: Problem, values: np.ndarray, multipliers: np.ndarray, tol: float, max_steps: int
) -> Solution:
    """The best solution found from a guess at the functions' `values` and the `multipliers`."""
    admm, goal = Admm(problem, values, multipliers), tol / 20
    found: list[Solution] = []
    next_finish = 2 * BURST
    while admm.steps < max_steps:
        steps, residual = admm.steps, admm.residual
        latest = admm.run(min(BURST, max_steps - steps), goal)
        found = [min([*found, latest], key=lambda solution: solution.gap)]
        if found[0].gap <= tol:
            break
        # The gap falls with the residual, which is free to watch.
        goal = 0.7 * admm.residual * tol / latest.gap
        will_reach = admm.residual * _fall(residual, admm.residual, admm.steps - steps) <= goal
        if admm.steps >= next_finish and not will_reach and _can_finish(problem, latest):
            found = [min(found[0], refine(problem, latest, tol), key=lambda solution: solution.gap)]
            next_finish = 4 * admm.steps
            if found[0].gap <= tol:
                break
    return replace(found[0], steps=admm.steps)


def _fall(before: float, after: float, steps: int) -> float:
    """The factor by which the residual would fall in `PATIENCE` more steps at this rate."""
    return (after / before) ** (PATIENCE / steps) if after < before else 1.0


def _can_finish(problem: Problem, solution: Solution) -> bool:
    if isinstance(problem.blocks[0].space, MatrixSpace):
        return True
    soft = solution.multipliers * np.isfinite(problem.hinges.cost)
    return len(problem.hinges.inside(soft)) <= LARGEST_ACTIVE_SET and len(soft) <= 100_000
