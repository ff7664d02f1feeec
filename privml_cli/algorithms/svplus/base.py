"""What the support vector estimators share: their blocks, starting points and tolerances."""

from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.utils import check_scalar

from privml_cli.algorithms.shared.kernels import refuse_if_too_large
from privml_cli.algorithms.shared.missing_values import annotated_rows, has_label
from privml_cli.algorithms.svplus.basis import Bases, Basis, has_features, kernel_inputs
from privml_cli.algorithms.svplus.kernel_model import KernelModelPlus, check_number, warn_if_missed
from privml_cli.algorithms.svplus.problem import Block, Problem, Solution, strung
from privml_cli.algorithms.svplus.solver import solve

TALL_ROWS = 10_000
#: ADMM's penalties over C, for the predictor and the slack functions, from counting steps.
RHO, TALL_RHO = (8, 80), (3, 10)
MATRICES = 7  #: two kernels, their factors, and an active set's factor with its copy


@dataclass
class Workspace:
    """Checked training data, and what one fit to it leaves for the next.

    `slack_inputs` is the PI of the slack functions, for the rows in `annotated`.
    """

    X: np.ndarray
    y: np.ndarray
    X_priv: np.ndarray
    annotated: np.ndarray
    slack_inputs: np.ndarray
    bases: Bases = field(default_factory=Bases)
    last: dict[Any, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, X: np.ndarray, y: np.ndarray, X_priv: np.ndarray, continuous: Any, standardize: bool
    ) -> Self:
        """Only the `continuous` columns of labelled rows feed the slack functions."""
        is_known, Z = annotated_rows(X_priv) & has_label(y), X_priv[:, continuous]
        annotated = np.flatnonzero(is_known & ~np.isnan(Z).all(axis=1))
        return cls(X, y, X_priv, annotated, kernel_inputs(Z[annotated], standardize))


class SupportVectorPlus(KernelModelPlus):
    """Subclasses check the data and state the hinges."""

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_number(self, "C", "scale")
        check_number(self, "tol", "auto")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        if not (isinstance(self.kappa, Real) and float(self.kappa) >= 1):
            raise ValueError(f"kappa must be at least 1, or infinite, not {self.kappa!r}.")

    def _tolerance(self, work: Workspace) -> float:
        if self.tol != "auto":
            return self.tol
        if self.n_components is None and not self._is_tall(work):
            return 1e-6
        # The more rows stand behind each feature, the less of the gap is the predictor's.
        return float(np.clip(len(work.X) / 1e6, 1e-3, 0.1))

    def _is_tall(self, work: Workspace) -> bool:
        """Whether many rows are fitted on features."""
        is_features = self.n_components is not None or has_features(work.X, self.kernel)
        return is_features and len(work.X) > TALL_ROWS

    def _blocks(self, work: Workspace, C: float, slacks: int) -> list[Block]:
        """The predictor's block, then that of the slack functions unless they would do nothing."""
        has_slacks = self.kappa > 1 and len(work.annotated) > 0
        if self.n_components is None:
            kinds = [(work.X, self.kernel), (work.slack_inputs, self.kernel_priv)][: 1 + has_slacks]
            sizes = [len(rows) for rows, kernel in kinds if not has_features(rows, kernel)]
            refuse_if_too_large(max(sizes, default=0), MATRICES)
        rho, slack_rho = C * np.array(TALL_RHO if self._is_tall(work) else RHO)
        blocks = [Block(self._basis(work, is_slack=False).space, rho)]
        if has_slacks:
            slack_rho /= np.clip(C / self.reg_priv, 1, 1e3) ** 0.25
            space = self._basis(work, is_slack=True).space
            blocks.append(Block(space, slack_rho, slacks, self.reg_priv, C))
        return blocks

    def _basis(self, work: Workspace, is_slack: bool) -> Basis:
        dtype = np.float32 if self._tolerance(work) >= 1e-3 else np.float64
        return work.bases.get(self, work.slack_inputs if is_slack else work.X, is_slack, dtype)

    def _solve(
        self, work: Workspace, problem: Problem, C: float, guess: np.ndarray, name: Any = None
    ) -> Solution:
        """Starts from the last solution of that `name` and shape, or else from a `guess` at f."""
        shape = name, len(problem.price), len(problem.hinges)
        if shape in work.last:
            values, shares = work.last[shape]
        else:
            values = np.zeros(len(problem.price))
            values[: len(guess)] = guess
            shares = (problem.hinges.sign[:, 0] == 0).astype(float)
        solution = solve(problem, values, C * shares, self._tolerance(work), self.max_iter)
        work.last[shape] = strung(solution.functions), solution.multipliers / C
        return solution

    def _keep(self, work: Workspace, solutions: list[Solution]) -> None:
        """Store the predictors, one a solution, and warn if the gap is too wide."""
        predictors = [solution.functions[0] for solution in solutions]
        self._expand(
            self._basis(work, is_slack=False),
            np.vstack([f.coef for f in predictors]),
            np.hstack([f.intercept for f in predictors]),
        )
        self.objective_ = sum(solution.objective for solution in solutions)
        self.gap_ = max(solution.gap for solution in solutions)
        self.n_iter_ = max(solution.steps for solution in solutions)
        warn_if_missed(self, self._tolerance(work), "Scale X, lower C or raise max_iter.")
