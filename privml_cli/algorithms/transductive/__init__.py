"""The semi-supervised rivals of weak supervision."""
