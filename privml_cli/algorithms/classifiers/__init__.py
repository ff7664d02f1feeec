"""The supervised classifiers that weak supervision is built around."""

from privml_cli.algorithms.classifiers.neighbour_vote import NeighbourVote
from privml_cli.algorithms.classifiers.opf import OPFClassifier
from privml_cli.algorithms.classifiers.quadratic_svm import QuadraticSVM

__all__ = ["NeighbourVote", "OPFClassifier", "QuadraticSVM"]
