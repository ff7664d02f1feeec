"""Modules that several networks on the same nodes share."""
