"""Warnings collected by the thread that raised them, where `catch_warnings` would take every thread's."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from earmark.errors import EarmarkWarning

_held: ContextVar[list[str] | None] = ContextVar("held", default=None)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Within `routed_warnings`, collect this thread's warnings instead of showing them."""
    held: list[str] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)


@contextmanager
def routed_warnings(show: Callable[[str], None]) -> Iterator[None]:
    """Give `show` the text of each of earmark's own warnings that no thread holds."""
    usual = warnings.showwarning

    def route(message: Warning | str, category: type[Warning], *rest: Any, **named: Any) -> None:
        if not issubclass(category, EarmarkWarning):
            usual(message, category, *rest, **named)
        elif (held := _held.get()) is not None:
            held.append(str(message))
        else:
            show(str(message))

    with warnings.catch_warnings():
        warnings.simplefilter("default", EarmarkWarning)
        warnings.showwarning = route
        yield
