"""Multi-label learning from partly known labels: LRML, SLRM and their baselines."""

from privml_cli.algorithms.multilabel.binary_relevance import BinaryRelevance
from privml_cli.algorithms.multilabel.lrml import LRML
from privml_cli.algorithms.multilabel.mlknn import MLkNN
from privml_cli.algorithms.multilabel.scaling import rescale
from privml_cli.algorithms.multilabel.slrm import SLRM

__all__ = ["LRML", "SLRM", "BinaryRelevance", "MLkNN", "rescale"]
