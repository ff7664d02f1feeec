"""Nearest neighbours, and the one neighbour graph that every chapter builds from them."""
