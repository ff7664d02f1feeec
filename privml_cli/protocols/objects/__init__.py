"""Protocols for object recognition."""
