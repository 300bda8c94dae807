"""Embedding frames, as every part of the method sees them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

STRIDE = 32
"""Mel frames between embedding frames. Embedding frame `k` is centred on mel frame `k * STRIDE`."""

Embed = Callable[[Array], Array]
"""Mel magnitudes (clip, frame, band) -> (clip, frame / STRIDE, dim)."""
Deform = Callable[[Array, Array], Array]
"""The Delta-encoder: unit frames (frame, dim), and a lot in [0, 1) for each -> degraded frames."""


class Span(NamedTuple):
    """In mel frames, the end excluded."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


def unit(frames: Array) -> Array:
    return frames / np.maximum(np.linalg.norm(frames, axis=-1, keepdims=True), 1e-9)


def excerpt(mel: Array, start: int, frames: int) -> Array:
    """A stretch of (frame, band). Beyond the recording's ends it is the recording's own noise floor."""
    places = np.arange(start, start + frames)
    outside = (places < 0) | (places >= len(mel))
    stretch = mel[places.clip(0, len(mel) - 1)]
    if outside.any():
        quietest = np.argsort(mel.sum(axis=1))[: 1 + len(mel) // 20]
        stretch[outside] = np.resize(mel[quietest], (outside.sum(), mel.shape[1]))
    return stretch
