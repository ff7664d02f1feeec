"""The plain model, and the student that learns beside it from privileged information (PI).

With PI the target is cut in two, y = lesson + rest. A stack learns the lesson from the features,
and the smooth learners alone learn the rest, so their sum still estimates E[y | x]. The lesson has
less noise than y. It is a teacher's answer from features and PI; or, where the PI reads the label's
noise, it is y less the correction of KRR+.
"""

from dataclasses import dataclass, replace

import numpy as np

from privml_cli.algorithms.ensemble.calibration import Calibration, calibrate
from privml_cli.algorithms.ensemble.design import Inputs, learn_design
from privml_cli.algorithms.ensemble.paths import ridge
from privml_cli.algorithms.ensemble.problem import Targets
from privml_cli.algorithms.ensemble.rows import Rows
from privml_cli.algorithms.ensemble.stack import Stack, blend_weights, fit_stack, pose
from privml_cli.algorithms.shared.missing_values import has_label

FEWEST_TAUGHT_ROWS = 10
#: The shares of the plain error that PI must explain for a student to get any weight, and all.
GATE = (0.02, 0.07)
#: A correction that carries less than this share of the plain model's signal reads noise.
MOST_SIGNAL = 0.3
MOST_IMITATION = 0.75
PULL, STUDENT_PULL = 200, 100  #: see `calibrate`


@dataclass(frozen=True)
class Part:
    """The calibrated sum of some stacks' answers."""

    stacks: list[Stack]
    calibration: Calibration
    weight: float = 1.0

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.weight * self.calibration(np.sum([s.predict(X) for s in self.stacks], axis=0))


@dataclass(frozen=True)
class Learned:
    """A model, and its answers for the labelled rows from fits that left them out."""

    part: Part
    left_out: np.ndarray


@dataclass(frozen=True)
class Taught:
    """`parts` add up to the answer. `knowledge` is the share of plain error that PI explains."""

    parts: list[Part]
    knowledge: float = 0.0
    weight: float = 0.0
    route: str = "none"


def answer(parts: list[Part], X: np.ndarray) -> np.ndarray:
    return np.sum([part.predict(X) for part in parts], axis=0)


def learn_plain(rows: Rows, seed: int) -> Learned:
    return _learn(rows.X[rows.labelled], rows.categorical, rows.targets.take(rows.labelled), seed)


def learn_teacher(rows: Rows, seed: int) -> Learned | None:
    """The model of features and PI together; None if too few rows have both a label and PI."""
    if (both := rows.labelled & rows.annotated).sum() < FEWEST_TAUGHT_ROWS:
        return None
    targets = rows.targets.take(both)
    return _learn(rows.joined(both), rows.joined_categorical, targets, seed, rows.Z.shape[1])


def _learn(
    X: np.ndarray, categorical: list[int], targets: Targets, seed: int, emphasised: int = 0
) -> Learned:
    fitted = fit_stack(X, categorical, targets, np.random.default_rng(seed), emphasised=emphasised)
    calibration = calibrate(fitted.left_out, targets, PULL)
    return Learned(Part([fitted.stack], calibration), calibration(fitted.left_out))


def teach(rows: Rows, plain: Learned, teacher: Learned | None, seed: int) -> Taught:
    """The plain model, blended with a student as far as the teacher knows more."""
    if teacher is None:
        return Taught([plain.part])
    labelled, annotated = rows.labelled, rows.annotated
    both, extra = labelled & annotated, annotated & ~labelled
    judge, plain_answers = rows.targets.take(both), plain.left_out[annotated[labelled]]
    knowledge = float(1 - judge.error(teacher.left_out) / judge.error(plain_answers))
    if not (gate := float(np.interp(knowledge, GATE, [0, 1]))):
        return Taught([plain.part], knowledge)
    lesson, rng = rows.targets.Y.copy(), np.random.default_rng(seed)
    if (correction := _noise_reading(rows, both, plain_answers, rng)) is not None:
        lesson[both] -= correction
        student = _student(rows, lesson, rng)
        answers = np.array([plain.left_out, student.left_out])
        weight, route = blend_weights(answers, rows.targets.take(labelled))[1], "correction"
    else:
        lesson[both] = teacher.left_out
        if extra.any():
            lesson[extra] = teacher.part.predict(rows.joined(extra))
        student = _student(rows, lesson, rng)
        # A teacher smooths a second time, which costs more than it gains where y has little noise.
        noise = min(MOST_IMITATION, judge.error(plain_answers) / judge.error(judge.mean))
        new = extra.sum() / (extra | labelled).sum()
        weight, route = gate * (new + (1 - new) * noise), "teacher"
    weight = float(weight)
    parts = [replace(plain.part, weight=1 - weight), replace(student.part, weight=weight)]
    return Taught([p for p in parts if p.weight], knowledge, weight, route if weight else "none")


def _noise_reading(
    rows: Rows, both: np.ndarray, plain_answers: np.ndarray, rng: np.random.Generator
) -> np.ndarray | None:
    """g(z) of the ridge fit y ≈ f(x) + g(z), if the features' signal does not pass through it."""
    if rows.targets.has_classes:
        return None
    joined = rows.joined(both)
    design = learn_design(joined, rows.joined_categorical, emphasised=rows.Z.shape[1])
    problem = pose(inputs := Inputs(design, joined), rows.targets.take(both), rng)
    is_priv = np.append(design.numeric, design.indicated) >= rows.X.shape[1]
    correction = inputs.tamed[:, is_priv] @ ridge(inputs.tamed, problem).coef[is_priv]
    correction -= correction.mean()
    signal = plain_answers - plain_answers.mean()
    carried = abs(np.vdot(correction, signal))
    return correction if carried < MOST_SIGNAL * np.vdot(signal, signal) else None


def _student(rows: Rows, lesson: np.ndarray, rng: np.random.Generator) -> Learned:
    labelled, taught = rows.labelled, has_label(lesson)
    truth = rows.targets.take(labelled)
    targets = rows.targets.with_values(lesson).take(taught)
    first = fit_stack(rows.X[taught], rows.categorical, targets, rng)
    stacks, left_out = [first.stack], first.left_out[labelled[taught]]
    if not truth.has_classes:
        rest = truth.with_values(truth.Y - lesson[labelled])
        second = fit_stack(rows.X[labelled], rows.categorical, rest, rng, trees=False)
        stacks, left_out = [*stacks, second.stack], left_out + second.left_out
    calibration = calibrate(left_out, truth, STUDENT_PULL)
    return Learned(Part(stacks, calibration), calibration(left_out))
