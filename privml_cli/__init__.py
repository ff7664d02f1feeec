"""Regenerate the tables of five machine-learning works, and use their methods on your own data."""

__version__ = "0.1.0"
