"""A stretch of a recording's bytes that FFmpeg can read whole, and what was found wrong with it."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from earmark.listening.audio.feed import Forward, Slice


class Ending(Enum):
    UNCHECKED = auto()
    AS_STATED = auto()
    CUT_SHORT = auto()
    PAST_THE_HEADER = auto()


class Gap(NamedTuple):
    """Damaged bytes that were kept from FFmpeg."""

    at: int
    """Counted in the bytes that it was given."""
    length: int
    earlier: int
    """The length of all the gaps before it."""


@dataclass
class FilePart:
    reader: Forward | Slice | None = None
    """None for the whole file."""
    ending: Ending = Ending.UNCHECKED
    """Of a part that is read forward, this is known once it has been read."""
    form: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    """FFmpeg's format, where it must be told, and its options."""
    gaps: deque[Gap] = field(default_factory=deque)
