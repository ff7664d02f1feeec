"""Multi-label object recognition with each object's importance as privileged information."""

from privml_cli.algorithms.objects.multilabel_svr import (
    GradedMultiLabelSVR,
    MultiLabelSVR,
    OrdinalMultiLabelSVR,
)
from privml_cli.algorithms.objects.one_against_rest import OneAgainstRest

__all__ = ["GradedMultiLabelSVR", "MultiLabelSVR", "OneAgainstRest", "OrdinalMultiLabelSVR"]
