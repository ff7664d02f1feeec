"""Support vector machines with privileged information, and the solver that they share."""

from privml_cli.algorithms.svplus.classification import SVMPlus
from privml_cli.algorithms.svplus.regression import SVRPlus, VSVRPlus

__all__ = ["SVMPlus", "SVRPlus", "VSVRPlus"]
