"""privml's own method for a few labels, which needs no choice from the user."""

from privml_cli.algorithms.committee.self_training import SelfTrainingCommittee

__all__ = ["SelfTrainingCommittee"]
