"""Fills the templates of the report page and of its plots."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from privml_cli.report import forest
from privml_cli.report.numbers import unbroken


def fill(template: str, **values: Any) -> str:
    """All values are escaped."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(ticks=forest.ticks(), place=forest.place, tones=forest.TONES)
    environment.filters["unbroken"] = unbroken
    return environment.get_template(template).render(values)
