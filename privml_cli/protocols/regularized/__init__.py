"""Protocols for labels, bags, networks and CT."""
