"""Scores and paired statistics. Each family's YAML file lists its metrics for use in specs."""
