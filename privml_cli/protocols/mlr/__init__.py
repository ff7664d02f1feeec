"""Protocols for multi-label ranking."""
