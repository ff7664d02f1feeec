"""Weak supervision by rank correlation (Presotto et al. 2020)."""
