"""Multi-label ranking: GaussianMLR, its baselines LSEP and CRPC, and an estimator over them."""

from privml_cli.algorithms.ranking.losses import CRPCLoss, GMLRLoss, LSEPLoss
from privml_cli.algorithms.ranking.ranker import MultiLabelRanker

__all__ = ["CRPCLoss", "GMLRLoss", "LSEPLoss", "MultiLabelRanker"]
