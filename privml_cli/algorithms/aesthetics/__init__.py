"""Photo aesthetics with privileged attributes (Shu 2021, chapter 5)."""

from privml_cli.algorithms.aesthetics.attribute_net import AttributeNet
from privml_cli.algorithms.aesthetics.fine_tuning import FineTuning
from privml_cli.algorithms.aesthetics.nima import NIMA

__all__ = ["NIMA", "AttributeNet", "FineTuning"]
