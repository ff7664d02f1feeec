"""Makers of small input files, a module a chapter. They write below the current folder."""
