"""Data sets: the catalogue, downloads, file readers and built-in generators."""
