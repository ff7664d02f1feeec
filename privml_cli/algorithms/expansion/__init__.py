"""Weak supervision by rank correlation (Presotto et al. 2020)."""

from privml_cli.algorithms.expansion.correlation import rank_correlation, ranked_lists
from privml_cli.algorithms.expansion.rank_expansion import RankExpansion

__all__ = ["RankExpansion", "rank_correlation", "ranked_lists"]
