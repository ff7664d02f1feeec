"""An option that takes one value is refused if it is given twice, so that none is dropped."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from privml_cli.errors import InputError


def refuse_repeats(command: Any, arguments: Sequence[str]) -> None:
    """`command` is the root of the tree. Whatever else is wrong is left for its own parser."""
    words = list(arguments)
    while words and words[0] in getattr(command, "commands", ()):
        command = command.commands[words.pop(0)]
    if hasattr(command, "commands"):
        return
    context = command.context_class(command, resilient_parsing=True)
    _, _, order = command.make_parser(context).parse_args(words)
    for option, count in Counter(order).items():
        if count > 1 and not (option.multiple or option.is_flag):
            raise InputError(
                f"{option.opts[0]} is given {count} times, and takes one value. Keep one."
            )
