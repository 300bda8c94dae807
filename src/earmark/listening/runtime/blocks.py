"""A recording of any length as overlapping blocks, in constant memory.

Every frame depends on a bounded stretch of audio, and each block comes with that much on both sides, so
the frames are the same wherever the blocks are cut.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import HOP, WINDOW, band_centres, inner_frames
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.timing import EMBEDDING_AHEAD, EMBEDDING_BEHIND, EMBEDDING_STEP, STRIDE
from earmark.listening.runtime.vectors import Floats

BLOCK = 1_500 * EMBEDDING_STEP
"""Samples in a block of a file, over all its channels: a minute at 16 kHz."""
LIVE_BLOCK = 2 * EMBEDDING_STEP
"""The fewest samples in a block of a live stream."""
BEHIND, AHEAD = (EMBEDDING_BEHIND + 1) * EMBEDDING_STEP, EMBEDDING_AHEAD * EMBEDDING_STEP

Band = tuple[float, float]
"""The lowest and highest frequency, in hertz."""


@dataclass(frozen=True, eq=False)
class Block:
    """Part of one channel. All positions count samples from the recording's start."""

    samples: Samples
    origin: int
    """Of `samples`; a multiple of the embedding's step."""
    start: int
    end: int
    """The frames that end after `start`, and by `end`, are this block's."""
    last: bool
    _shared: dict[Hashable, Floats] = field(default_factory=dict)

    @classmethod
    def whole(cls, samples: Samples) -> "Block":
        return cls(samples, 0, 0, len(samples), True)

    def frames(self, step: int) -> range:
        return range(self.start // step, -(-self.end // step) if self.last else self.end // step)

    def cut(self, start: int, end: int) -> Samples:
        """Beyond the recording's ends, the first and last sample are held."""
        first, last = start - self.origin, end - self.origin
        if first >= 0 and last <= len(self.samples):
            return self.samples[first:last]
        return self.samples.take(np.arange(first, last), mode="clip")

    def mel(self, first: int, count: int) -> Floats:
        """Mel frames, counted from the recording's start: (frame, band)."""
        start = first * HOP - WINDOW // 2
        return inner_frames(self.cut(start, start + (count - 1) * HOP + WINDOW), remove_offset=True)

    def shared(self, key: Hashable, compute: Callable[[], Floats]) -> Floats:
        """Computed once for all the detectors that ask with this key, so none may change it."""
        if key not in self._shared:
            self._shared[key] = compute()
        return self._shared[key]

    def embedding(self, model: Model, band: Band) -> Floats:
        """Of all the samples, within `band`: (frame, dimension)."""
        passed = in_band(band)

        def embed() -> Floats:
            mel = self.mel(self.origin // HOP, -(-len(self.samples) // EMBEDDING_STEP) * STRIDE)
            return model.run("embedding", mel=(mel if passed.all() else mel * passed)[None])[0][0]

        return self.shared((model.id, passed.tobytes()), embed)


def in_band(band: Band) -> np.ndarray:
    """Which mel bands lie within it."""
    return (band[0] <= band_centres()) & (band_centres() <= band[1])


class Blocker:
    """Chunks (channel, sample) as a block for each channel. Channels that are identical share a block."""

    def __init__(self, longest_step: int, ahead: int = AHEAD) -> None:
        self._longest_step, self.ahead = longest_step, ahead
        self._held: list[Samples] = []
        self._origin = self._start = self.received = 0

    def add(self, chunk: Samples) -> None:
        self._held.append(chunk)
        self.received += chunk.shape[1]

    def ready(self, size: int) -> Iterator[list[Block]]:
        """Blocks of `size` samples or, where more have arrived, up to BLOCK."""
        most = max(BLOCK // len(self._held[0]), 4 * BEHIND)
        while (ready := self.received - self.ahead) >= self._start + min(size, most):
            samples = self._held[0] if len(self._held) == 1 else np.concatenate(self._held, axis=1)
            end = min(ready, self._start + most)
            yield self._apart(samples[:, : end + self.ahead - self._origin], end, False)
            kept = max(0, end - BEHIND - self._longest_step) // EMBEDDING_STEP * EMBEDDING_STEP
            self._held, self._origin, self._start = [samples[:, kept - self._origin :]], kept, end

    def rest(self) -> Iterator[list[Block]]:
        if self.received:
            yield self._apart(np.concatenate(self._held, axis=1), self.received, True)

    def blocks(self, chunks: Iterable[Samples], size: int = BLOCK) -> Iterator[list[Block]]:
        """Of a whole recording."""
        for chunk in chunks:
            self.add(chunk)
            yield from self.ready(size)
        yield from self.rest()

    def _apart(self, samples: Samples, end: int, last: bool) -> list[Block]:
        distinct: list[Block] = []
        for channel in samples:
            same = (each for each in distinct if np.array_equal(each.samples, channel))
            distinct.append(next(same, None) or Block(channel, self._origin, self._start, end, last))
        return distinct
