"""A folder's README.md."""

from privml_cli.report.summary import write_index

__all__ = ["write_index"]
