"""Protocols for photo aesthetics."""
