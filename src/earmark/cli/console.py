"""What the command line says on standard error: one line for each fault or warning."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from earmark.errors import EarmarkWarning


def say(message: object) -> None:
    print(printable(str(message)), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def printable(text: str) -> str:
    """Control characters, as a file's name may hold, are shown and not obeyed."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.strerror:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error.strerror}")
    else:
        say(f"error: {error}")


_heed: ContextVar[Callable[[str], None]] = ContextVar("heed", default=warn)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Collect this thread's warnings instead of showing them; `catch_warnings` takes every thread's."""
    held: list[str] = []
    token = _heed.set(held.append)
    try:
        yield held
    finally:
        _heed.reset(token)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show earmark's own warnings without the source line that raised them."""
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        if issubclass(category, EarmarkWarning):
            _heed.get()(str(message))
        else:
            usual(message, category, *rest, **named)

    with warnings.catch_warnings():
        warnings.simplefilter("default", EarmarkWarning)
        warnings.showwarning = show
        yield
