"""A stretch of a recording in which a sound is heard."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    file: str
    """Empty where the source names none, as for an array or an Audacity label track."""
    onset: float
    offset: float
    """Seconds from the start of the file, like `onset`."""
    label: str
    score: float | None = None
    """From 0 to 1 for a detection; None for a person's label."""
    low_hz: float | None = None
    high_hz: float | None = None
    """The frequencies of a box drawn round the sound. None leaves that side open."""
    channel: int | None = None
    """Counted from 1. None where it is not known."""
