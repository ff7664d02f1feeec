"""Photo aesthetics with privileged attributes (Shu 2021, chapter 5)."""

from privml_cli.algorithms.aesthetics.attribute_net import AttributeNet

__all__ = ["AttributeNet"]
