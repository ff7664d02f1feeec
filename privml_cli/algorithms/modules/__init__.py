"""Modules that several networks on the same nodes share."""

from privml_cli.algorithms.modules.coexpression import coexpression_network
from privml_cli.algorithms.modules.tmi import TMI

__all__ = ["TMI", "coexpression_network"]
