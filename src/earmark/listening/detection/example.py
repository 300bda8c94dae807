"""A piece of audio that a detector keeps, so that it can learn again under another model."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from earmark.listening.audio.decode import Samples, Seconds

BEFORE, AFTER = 32_000, 8_000
"""Samples kept on either side of the sound, as its context."""
FULL_SCALE = 32_767


@dataclass(frozen=True, eq=False)
class Example:
    source: str
    onset: Seconds
    offset: Seconds
    """Where the sound lies in its source."""
    audio: NDArray[np.int16] = field(repr=False)
    """The sound and its surroundings at the detector's rate, at full scale."""
    start: int
    end: int
    """Where the sound lies in `audio`."""
    origin: int
    """The sample of its source at which `audio` begins."""
    located: bool = False
    """Whether earmark found the sound in an unmarked recording."""
    disagrees: bool = False
    """Whether it is unlike the other examples."""

    @classmethod
    def cut(cls, source: str, samples: Samples, start: int, end: int, rate: int, origin: int = 0) -> Self:
        """Keep `samples[start:end]`. The samples begin `origin` samples into the source."""
        start, end = max(0, start), min(end, len(samples))
        first = max(0, start - BEFORE)
        kept = samples[first : end + AFTER] - samples[first : end + AFTER].mean()
        audio = np.rint(kept * (FULL_SCALE / max(float(abs(kept).max()), 1e-12))).astype(np.int16)
        onset, offset = (origin + start) / rate, (origin + end) / rate
        return cls(source, onset, offset, audio, start - first, end - first, origin + first)

    @property
    def content(self) -> tuple[int, int, bytes]:
        """The same for one stretch of a recording, however often and under whatever name it is given."""
        return self.start, self.end, self.audio.tobytes()

    @property
    def samples(self) -> Samples:
        """The sound alone."""
        return np.divide(self.audio[self.start : self.end], FULL_SCALE, dtype=np.float32)

    @property
    def surroundings(self) -> Samples:
        return np.divide(self.audio, FULL_SCALE, dtype=np.float32)
