"""The terminal's table alone."""

from privml_cli.report import terminal
from privml_cli.report.model import Table


def to_terminal(table: Table, width: int = 100, styled: bool = False) -> str:
    return terminal.to_terminal(table, [], None, width, styled)
