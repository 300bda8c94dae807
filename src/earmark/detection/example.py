"""A piece of audio that a detector keeps, so that it can learn again under another model."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from earmark.audio.decode import Samples, Seconds, by_way_of
from earmark.detection.matcher import Sighting, Span
from earmark.runtime.hearing import STEP_SAMPLES, hear
from earmark.runtime.model import Model

BEFORE, AFTER = 100 * STEP_SAMPLES, 25 * STEP_SAMPLES
"""Samples kept on either side of the sound, from which the networks judge its background."""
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
    disagrees: bool = False
    """Whether it is unlike the other examples."""

    @classmethod
    def cut(cls, source: str, samples: Samples, start: int, end: int, rate: int, origin: int = 0) -> Self:
        """Keep `samples[start:end]`. The samples begin `origin` samples into the source."""
        start, end = max(0, start), min(end, len(samples))
        first = max(0, start - BEFORE)
        kept = samples[first : end + AFTER] - samples[first : end + AFTER].mean()
        audio = np.rint(kept * (FULL_SCALE / max(float(abs(kept).max()), 1e-12))).astype(np.int16)
        return cls(source, (origin + start) / rate, (origin + end) / rate, audio, start - first, end - first)

    @property
    def samples(self) -> Samples:
        """The sound alone."""
        return self.surroundings[self.start : self.end]

    @property
    def surroundings(self) -> Samples:
        return np.divide(self.audio, FULL_SCALE, dtype=np.float32)

    def through(self, low_rate: int, rate: int) -> Self:
        """As a recorder at `low_rate` would have heard it."""
        heard = by_way_of(self.surroundings, low_rate, rate)
        audio = np.rint(np.resize(heard, len(self.audio)).clip(-1, 1) * FULL_SCALE).astype(np.int16)
        return replace(self, audio=audio)

    def sight(self, model: Model) -> Sighting:
        heard = hear(model, self.surroundings)
        start = min(-(-self.start // STEP_SAMPLES), heard.end - 1)
        return Sighting(heard, Span(start, min(heard.end, max(start + 1, -(-self.end // STEP_SAMPLES)))))


def survives(model: Model, example: Example, narrowed: Example) -> bool:
    """Whether a thousandth of its power is left, and it stands out at least half as surely as before."""
    before, after = (each.sight(model).around() for each in (example, narrowed))
    loud = np.square(after.mel).sum() > 1e-3 * np.square(before.mel).sum()
    return bool(loud and after.activity.mean() > before.activity.mean() / 2)


def in_samples(span: Span) -> tuple[int, int]:
    """A step stands for the samples that are nearer to its centre than to any other."""
    return max(0, span.start * STEP_SAMPLES - STEP_SAMPLES // 2), span.end * STEP_SAMPLES - STEP_SAMPLES // 2
