"""Multi-instance multi-label learning: each item is a bag of feature vectors."""

from privml_cli.algorithms.miml.baselines import MIMLSVM, MIMLkNN
from privml_cli.algorithms.miml.hausdorff import bag_distances
from privml_cli.algorithms.miml.of_miml import OFMIML
from privml_cli.algorithms.miml.walks import MarkovMIML, SparseMIML

__all__ = ["MIMLSVM", "OFMIML", "MIMLkNN", "MarkovMIML", "SparseMIML", "bag_distances"]
