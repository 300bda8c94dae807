"""Progress on standard error: a bar on a terminal, an occasional line in a log."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 30


def track(iterable: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    if total is None and isinstance(iterable, Sized):
        total = len(iterable)
    return (_bar if sys.stderr.isatty() else _lines)(iterable, description, total)


def _bar(iterable: Iterable[T], description: str, total: int | None) -> Iterator[T]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(iterable, total=total, description=escape(description))


def _lines(iterable: Iterable[T], description: str, total: int | None) -> Iterator[T]:
    started = reported = time.monotonic()
    for done, item in enumerate(iterable, 1):
        yield item
        if (now := time.monotonic()) - reported >= SECONDS_BETWEEN_LINES:
            reported = now
            count = f"{done:,} of {total:,}" if total else f"{done:,}"
            print(f"{description}: {count} after {now - started:.0f} s", file=sys.stderr, flush=True)
