"""Nearest neighbours, and the one neighbour graph that every chapter builds from them."""

from privml_cli.algorithms.graphs.graph import laplacian, neighbour_graph
from privml_cli.algorithms.graphs.neighbours import Neighbours, nearest_neighbours

__all__ = ["Neighbours", "laplacian", "nearest_neighbours", "neighbour_graph"]
