"""Learn a sound from a few examples and find it again.

    detector = earmark.enroll(["bell-1.wav", "bell-2.wav", "bell-3.wav"], name="bell")
    events = detector.detect("hallway.flac")

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from earmark.api import (
        Detector,
        EarmarkError,
        EarmarkWarning,
        Event,
        classify,
        enroll,
        read_events,
        score,
    )

__all__ = [
    "Detector",
    "EarmarkError",
    "EarmarkWarning",
    "Event",
    "classify",
    "enroll",
    "read_events",
    "score",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module("earmark.api"), name)
    raise AttributeError(f"module 'earmark' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
