"""Solves a `Problem` to a given duality gap, and chooses how.

ADMM converges fast where the kernels have a high rank, which is where an active set would be large
and slow; and it crawls where they have a low one. So ADMM starts, and hands over if it slows down.
"""

from dataclasses import replace

import numpy as np

from privml_cli.algorithms.svplus.active_set import refine
from privml_cli.algorithms.svplus.admm import Admm
from privml_cli.algorithms.svplus.problem import Problem, Solution

BURST = 25  #: steps between decisions
LOOSE = 1e-2  #: a tolerance that a burst or two usually meet
PATIENCE = 175  #: an active-set finish takes about as long as this many steps


def solve(
    problem: Problem, values: np.ndarray, multipliers: np.ndarray, tol: float, max_steps: int
) -> Solution:
    """The best solution found from a guess at the functions' `values` and the `multipliers`."""
    admm, found = Admm(problem, values, multipliers), []
    # The gap is dear to compute, but falls in step with the residual, which is free to watch.
    goal = tol / 15
    # With very many hinges the finish needs many rounds, and so a better start.
    next_finish = (2 + len(multipliers) // 20_000) * BURST
    while True:
        steps, residual = admm.steps, admm.residual
        admm.run(min(BURST, max_steps - steps), goal)
        outlook = admm.residual * _fall(residual, admm.residual, admm.steps - steps)
        is_overdue = admm.steps >= next_finish + 2 * PATIENCE
        is_slow = is_overdue or (admm.steps >= next_finish and outlook > goal)
        is_near = admm.residual <= 4 * goal or tol >= LOOSE
        if not (is_near or is_slow or admm.steps >= max_steps):
            continue
        found.append(latest := admm.solution())
        if latest.gap > tol and is_slow:
            found.append(refine(problem, latest, tol, multipliers))
            next_finish = 4 * admm.steps
        found = [best := min(found, key=lambda solution: solution.gap)]
        if best.gap <= tol or admm.steps >= max_steps:
            return replace(best, steps=admm.steps)
        goal = admm.residual * max(0.7 * tol / latest.gap, min(goal / (admm.residual or 1), 0.05))


def _fall(before: float, after: float, steps: int) -> float:
    """The factor by which the residual would fall in `PATIENCE` more steps at this rate."""
    return (after / before) ** (PATIENCE / steps) if after < before else 1.0
