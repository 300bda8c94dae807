"""Learn a sound from a few examples and find it again.

    detector = earmark.enroll(["bell-1.wav", "bell-2.wav", "bell-3.wav"], name="bell")
    events = detector.detect("hallway.flac")

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from earmark.api import Detector, classify, enroll
    from earmark.errors import EarmarkError, EarmarkWarning
    from earmark.labels.compare import score
    from earmark.labels.event import Event
    from earmark.labels.read import read_events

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
    for home in ("earmark.labels.compare", "earmark.api") if name in __all__ else ():
        if hasattr(module := import_module(home), name):
            return getattr(module, name)
    raise AttributeError(f"module 'earmark' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
