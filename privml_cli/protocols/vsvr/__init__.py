"""Protocols for support vector regression with privileged information."""
