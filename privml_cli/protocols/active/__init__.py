"""Protocols for active learning."""
