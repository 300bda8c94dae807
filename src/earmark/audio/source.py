"""A recording as callers give it: a path, an open stream or an array."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from earmark.audio.decode import Samples, conform, sample_rate, stream
from earmark.errors import EarmarkError

Audio = str | Path | np.ndarray


@dataclass(frozen=True, eq=False)
class Source:
    audio: Audio | BinaryIO
    channel: int | None = None
    rate: int | None = None
    """Of an array."""

    def __post_init__(self) -> None:
        if isinstance(self.audio, np.ndarray) and not self.rate:
            raise EarmarkError("an array does not say its sample rate; pass it as rate=")

    @property
    def name(self) -> str:
        """Empty for all but a path."""
        return os.fspath(self.audio) if isinstance(self.audio, str | Path) else ""

    @property
    def native_rate(self) -> int | None:
        """Unknown for a stream, which can be read only once."""
        return sample_rate(self.name) if self.name else self.rate

    def chunks(self, rate: int, on_rate: Callable[[int], None] = lambda _: None) -> Iterator[Samples]:
        if isinstance(self.audio, np.ndarray):
            on_rate(self.rate or rate)
            return iter([conform(self.audio, self.rate or rate, rate, self.channel)])
        return stream(self.audio, rate, self.channel, on_rate)


class Reading:
    """One pass over a source. It is begun at once, which shows its own rate even if it is a stream."""

    def __init__(self, source: Source, rate: int) -> None:
        rates: list[int] = []
        chunks = source.chunks(rate, rates.append)
        self._chunks = chain(list(islice(chunks, 1)), chunks)
        self.native_rate = rates[0]
        self.samples = 0
        """How many have been given out."""

    def __iter__(self) -> Iterator[Samples]:
        for chunk in self._chunks:
            self.samples += len(chunk)
            yield chunk
