"""Progress of long jobs. Silent unless the `privml_cli` logger shows INFO, as the commands do."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)
SECONDS_BETWEEN_LINES = 30


def track(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield `items`, with a bar on a terminal and an occasional line in a log file."""
    if not total or not log.isEnabledFor(logging.INFO):
        return iter(items)
    return (_with_bar if sys.stderr.isatty() else _with_lines)(items, description, total)


def _with_bar(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "left",
        console=console.Console(stderr=True),
        speed_estimate_period=600,
        transient=True,
    ) as bar:
        yield from bar.track(items, total=total, description=description)


def _with_lines(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    start = shown = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if (now := time.monotonic()) - shown > SECONDS_BETWEEN_LINES:
            shown = now
            left = timedelta(seconds=round((now - start) * (total - done) / done))
            log.info("%s: %d of %d, %s left", description, done, total, left)
