"""Protocols for weak supervision."""
