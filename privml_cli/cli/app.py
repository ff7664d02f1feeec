"""The `privml` command: its sub-commands, and how errors become exit codes."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from privml_cli import __version__
from privml_cli.cli.repeats import refuse_repeats
from privml_cli.errors import InputError

#: Each command's module and summary. A module's `register(app)` adds the command.
COMMANDS = {
    "list": ("tables", "List the tables."),
    "run": ("tables", "Compute tables, print them and write their files."),
    "check": ("check", "Compare quick runs with the stored baselines."),
    "report": ("report", "Write one HTML page of all results."),
    "cache": ("cache", "Show or clear what is stored."),
    "data": ("data", "List, fetch, add and verify data sets."),
    "new": ("new", "Write a starter spec for your own data and method."),
    "train": ("train", "Fit the best model that a table allows."),
    "predict": ("predict", "Apply any trained model to new items."),
    "compare": ("compare", "Find out whether your privileged columns help."),
    "vsvr": ("vsvr", "Support vector regression with privileged information."),
    "aesthetics": ("aesthetics", "Photo aesthetics with privileged attributes."),
    "music-emotion": ("music_emotion", "Music emotion with privileged elements and styles."),
    "object-recognition": ("object_recognition", "Object recognition with ordered tags."),
    "mlr": ("mlr", "Multi-label ranking with GaussianMLR."),
    "active": ("active", "Active learning by optimal design."),
    "weak": ("weak", "Weak supervision by rank correlation."),
    "regularized": ("regularized", "Regularised models for labels, bags, networks and CT."),
}
EXAMPLE = "Example: privml run table5.3"


def build_app(wanted: Sequence[str]) -> typer.Typer:
    """Only the `wanted` commands are imported; the others are just listed."""
    app = typer.Typer(
        name="privml", epilog=EXAMPLE, no_args_is_help=True, rich_markup_mode=None,
        pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]},
    )  # fmt: skip
    app.callback()(_root)
    modules = {COMMANDS[name][0] for name in wanted if name in COMMANDS}
    for module in sorted(modules):
        import_module(f"{__package__}.{module}").register(app)
    for name, (module, summary) in COMMANDS.items():
        if module not in modules:
            app.command(name, help=summary)(lambda: None)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0 on success, 1 for a failed trial or check, and 2 for bad input."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    handler = logging.StreamHandler(sys.stderr)
    logger = logging.getLogger("privml_cli")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)
    named = [argument for argument in arguments if not argument.startswith("-")][:1]
    try:
        app = build_app(list(COMMANDS) if "_PRIVML_COMPLETE" in os.environ else named)
        refuse_repeats(typer.main.get_command(app), arguments)
        app(arguments, "privml")
    except MemoryError:
        logger.error("Error: this needs more memory than there is. Use fewer rows or columns.")
        sys.exit(2)
    except InputError as error:
        logger.error("Error: %s", error)
        sys.exit(2)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        logger.error("Error: %s.", cause)
        is_path = (
            FileNotFoundError,
            FileExistsError,
            IsADirectoryError,
            NotADirectoryError,
            PermissionError,
        )
        sys.exit(2 if isinstance(error, is_path) else 1)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"privml {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Regenerate the tables of five machine-learning works, and use their methods on your data."""
