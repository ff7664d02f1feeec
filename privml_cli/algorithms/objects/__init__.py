"""Multi-label object recognition with each object's importance as privileged information."""
