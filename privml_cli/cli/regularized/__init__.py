"""`privml regularized`. Each module holds the command of its name, and an example."""

import typer

from privml_cli.cli.regularized import bags, complete, ct, modules
from privml_cli.cli.tables import chapter_app


def register(app: typer.Typer) -> None:
    group = chapter_app(app, "regularized", "regularized.multilabel")
    group.command(epilog=complete.EXAMPLE)(complete.complete)
    group.command(epilog=bags.EXAMPLE)(bags.bags)
    group.command(epilog=modules.EXAMPLE)(modules.modules)
    group.command(epilog=ct.EXAMPLE)(ct.ct)
