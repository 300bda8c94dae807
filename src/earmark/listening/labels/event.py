"""A stretch of a recording in which a sound is heard."""

import unicodedata
from dataclasses import dataclass

UNNAMED = frozenset({"", "q"})
"""Labels that name no sound: Audacity's text may be empty, and DCASE calls every sound Q."""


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


def label_key(label: str) -> str:
    """The same for two spellings of a label that differ in letter case, or in how accents are encoded."""
    return unicodedata.normalize("NFC", label).casefold()
