"""A recording as callers give it: a path, an open stream or an array."""

import io
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import BinaryIO

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Samples, array_channels, mono, sample_rate, stream_channels

Audio = str | Path | np.ndarray


@dataclass(frozen=True, eq=False)
class Source:
    audio: Audio | BinaryIO
    channel: int | None = None
    rate: int | None = None
    """Of an array."""

    def __post_init__(self) -> None:
        if isinstance(self.audio, np.ndarray):
            if not self.rate:
                raise EarmarkError("an array does not say its sample rate; pass it as rate=")
            if not isinstance(self.rate, Real) or self.rate % 1:
                raise EarmarkError(f"rate= must be a whole number of samples a second, not {self.rate!r}")
        elif isinstance(self.audio, io.TextIOBase):
            raise EarmarkError("audio cannot be read from a file opened as text; open it with 'rb'")
        elif not (isinstance(self.audio, str | Path) or hasattr(self.audio, "seekable")):
            raise EarmarkError(
                f"audio must be a path, or a numpy array with rate=, not {type(self.audio).__name__}"
            )
        if not isinstance(self.channel, int | np.integer | None):
            raise EarmarkError(f"channel= must be a whole number, counted from 1, not {self.channel!r}")

    @property
    def name(self) -> str:
        """Empty for all but a path."""
        return os.fspath(self.audio) if isinstance(self.audio, str | Path) else ""

    @property
    def native_rate(self) -> int | None:
        """Unknown for a stream, which can be read only once."""
        return sample_rate(self.name) if self.name else self.rate

    def chunks(self, rate: int, on_rate: Callable[[int], None] = lambda _: None) -> Iterator[Samples]:
        """In mono: (sample,)."""
        return mono(self.channels(rate, on_rate), rate)

    def channels(self, rate: int, on_rate: Callable[[int], None] = lambda _: None) -> Iterator[Samples]:
        """(channel, sample): every channel, or the chosen one. Their number may change between chunks."""
        if isinstance(self.audio, np.ndarray):
            on_rate(int(self.rate or rate))
            return array_channels(self.audio, self.rate or rate, rate, self.channel)
        return stream_channels(self.audio, rate, self.channel, on_rate)
