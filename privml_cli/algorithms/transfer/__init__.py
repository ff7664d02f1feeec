"""Other ways to learn from privileged information, and a search over all of them."""

from privml_cli.algorithms.transfer.distillation import DistilledClassifier, DistilledRegressor
from privml_cli.algorithms.transfer.ridge import KRR, KRRPlus
from privml_cli.algorithms.transfer.search import PrivilegedSearch
from privml_cli.algorithms.transfer.weighting import PrivilegedWeighting

__all__ = [
    "KRR",
    "DistilledClassifier",
    "DistilledRegressor",
    "KRRPlus",
    "PrivilegedSearch",
    "PrivilegedWeighting",
]
