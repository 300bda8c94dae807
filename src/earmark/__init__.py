"""Learn a sound from a few examples and find it again.

    detector = earmark.enroll(["bell-1.wav", "bell-2.wav", "bell-3.wav"], name="bell")
    events = detector.detect("hallway.flac")

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from earmark.api import Detector, Stream, calibrate, classify, enroll, enroll_all, load_detectors, search
    from earmark.errors import EarmarkError, EarmarkWarning
    from earmark.listening.detection.verdict import Verdict
    from earmark.listening.labels.compare import score
    from earmark.listening.labels.effort import Effort
    from earmark.listening.labels.event import Event
    from earmark.listening.labels.read import read_events
    from earmark.listening.survey.summary import summarize

__all__ = [
    "Detector",
    "EarmarkError",
    "EarmarkWarning",
    "Effort",
    "Event",
    "Stream",
    "Verdict",
    "calibrate",
    "classify",
    "enroll",
    "enroll_all",
    "load_detectors",
    "read_events",
    "score",
    "search",
    "summarize",
]

_HOMES = {
    "Detector": "api",
    "EarmarkError": "errors",
    "EarmarkWarning": "errors",
    "Effort": "listening.labels.effort",
    "Event": "listening.labels.event",
    "Stream": "api",
    "Verdict": "listening.detection.verdict",
    "calibrate": "api",
    "classify": "api",
    "enroll": "api",
    "enroll_all": "api",
    "load_detectors": "api",
    "read_events": "listening.labels.read",
    "score": "listening.labels.compare",
    "search": "api",
    "summarize": "listening.survey.summary",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'earmark' has no attribute {name!r}")
    return getattr(import_module(f"earmark.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
