"""Extremely randomised trees with hierarchical shrinkage (Agarwal et al. 2022)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import sklearn
from scipy.sparse import csr_array

from privml_cli.algorithms.ensemble.design import Inputs
from privml_cli.algorithms.ensemble.problem import Member, Problem

TREES, FEATURE_SHARE = 64, 0.5
PARTS = 4  #: a tree's bag lacks one of this many parts of the rows
SHRINKAGES = np.array(
    [0.0, 3, 12, 50, 200]
)  #: a step from a parent of n rows is divided by 1 + λ/n
FEWEST_IN_A_LEAF = 2  #: so that no leaf gives a row's label away
MOST_LEAVES, MOST_BAG_CELLS = 2000, 200_000


@dataclass(frozen=True)
class Forest:
    """All trees' nodes end to end. A leaf has children −1."""

    roots: np.ndarray
    children: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    value: np.ndarray

    def predict(self, inputs: Inputs) -> np.ndarray:
        X = inputs.tamed.astype(np.float32)
        nodes, rows = np.repeat(self.roots, len(X)), np.tile(np.arange(len(X)), len(self.roots))
        moving = np.arange(len(nodes))
        while len(moving := moving[self.children[nodes[moving], 0] >= 0]):
            at = nodes[moving]
            goes_right = X[rows[moving], self.feature[at]] > self.threshold[at]
            nodes[moving] = self.children[at, goes_right.view(np.uint8)]
        total = np.zeros((len(X), self.value.shape[1]))
        for leaves in nodes.reshape(len(self.roots), -1):
            total += self.value[leaves]
        return total / len(self.roots)


def forest_member(problem: Problem) -> Member:
    """Each tree grows on a bag of rows or groups, and answers for the others."""
    targets, X = problem.targets, np.ascontiguousarray(problem.inputs.tamed, np.float32)
    bags = _bags(problem)
    trees = _grown(X, bags, problem)
    sizes = np.array([tree.node_count for tree in trees])
    roots = np.cumsum(sizes) - sizes

    def joined(name: str) -> np.ndarray:
        return np.concatenate([getattr(tree, name) for tree in trees])

    children = np.column_stack([joined("children_left"), joined("children_right")])
    children = np.where(children < 0, -1, children + np.repeat(roots, sizes)[:, None])
    means = joined("value")[:, :, 0]
    values = _shrunk(means, joined("n_node_samples"), roots, children)
    leaves = np.column_stack([tree.apply(X) for tree in trees]) + roots
    rows, voters = np.nonzero(~bags.T)
    votes = 1 / np.bincount(rows)[rows]
    averaging = csr_array((votes, (rows, leaves[rows, voters])), shape=(len(X), len(means)))
    left_out = np.array([averaging @ own for own in values])
    shares = targets.likelihoods(left_out)
    forest = Forest(
        roots, children.astype(np.int32), joined("feature").astype(np.int32), joined("threshold"),
        np.tensordot(shares, values, 1).astype(np.float32),
    )  # fmt: skip
    return Member(forest, np.tensordot(shares, left_out, 1))


def _bags(problem: Problem) -> np.ndarray:
    """A mask of rows for each tree. Every unit is out of as many bags as any other."""
    units = problem.targets.units
    index = np.arange(len(problem.targets.Y)) if units is None else np.unique_inverse(units)[1]
    count, parts = index.max() + 1, min(PARTS, index.max() + 1)
    rounds = -(-(TREES // 2 if problem.is_rough else TREES) // parts)
    dealt = problem.rng.permuted(np.tile(np.arange(count) % parts, (rounds, 1)), axis=1)
    return (dealt[:, None] != np.arange(parts)[:, None]).reshape(-1, count)[:, index]


def _grown(X: np.ndarray, bags: np.ndarray, problem: Problem) -> list[Any]:
    from sklearn.tree import ExtraTreeRegressor

    targets, trees = problem.targets, []
    most = max(MOST_BAG_CELLS // X.shape[1], MOST_LEAVES)
    state = np.random.RandomState(problem.rng.integers(2**32))
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        for bag in bags:
            rows = problem.rng.permutation(np.flatnonzero(bag))[:most]
            tree = ExtraTreeRegressor(
                max_features=int(np.ceil(FEATURE_SHARE * X.shape[1])),
                min_samples_leaf=max(FEWEST_IN_A_LEAF, len(rows) // MOST_LEAVES),
                random_state=state,
            )
            tree.fit(X[rows], targets.Y[rows], targets.weights[rows], check_input=False)
            trees.append(tree.tree_)
    return trees


def _shrunk(
    means: np.ndarray, sizes: np.ndarray, roots: np.ndarray, children: np.ndarray
) -> np.ndarray:
    """Every node's value under each shrinkage, worked out a level at a time."""
    values, level = np.repeat(means[None].astype(np.float32), len(SHRINKAGES), axis=0), roots
    while len(parents := level[children[level, 0] >= 0]):
        level, parents = children[parents].ravel(), np.repeat(parents, 2)
        kept = 1 / (1 + SHRINKAGES[:, None] / sizes[parents])
        values[:, level] = values[:, parents] + kept[:, :, None] * (means[level] - means[parents])
    return values
