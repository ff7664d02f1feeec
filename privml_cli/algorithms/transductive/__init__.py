"""The semi-supervised rivals of weak supervision."""

from privml_cli.algorithms.transductive.lds import LDSGNN
from privml_cli.algorithms.transductive.propagation import (
    LabelSpreading,
    LaplaceLearning,
    PoissonLearning,
)
from privml_cli.algorithms.transductive.pseudo_label import PseudoLabel

__all__ = ["LDSGNN", "LabelSpreading", "LaplaceLearning", "PoissonLearning", "PseudoLabel"]
