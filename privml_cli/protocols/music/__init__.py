"""Protocols for music emotion."""
