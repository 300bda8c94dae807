"""The embedding functions that the method is given. Its spans are measured in mel frames.

Embedding frame `k` is centred on mel frame `k * SEMANTIC_HOP`.
"""

from collections.abc import Callable

import numpy as np

from earmark.listening.runtime.vectors import Floats

Embed = Callable[[Floats], Floats]
"""Mel magnitudes (clip, frame, band) -> (clip, frame / SEMANTIC_HOP, dim)."""
Deform = Callable[[Floats, Floats], Floats]
"""The Delta-encoder: normalised frames (frame, dim) and uniform samples (frame,) -> degraded frames."""


def excerpt(mel: Floats, start: int, frames: int) -> Floats:
    """A stretch of (frame, band). Beyond the recording's ends it is the recording's own noise floor."""
    places = np.arange(start, start + frames)
    outside = (places < 0) | (places >= len(mel))
    stretch = mel[places.clip(0, len(mel) - 1)]
    if outside.any():
        quietest = np.argsort(mel.sum(axis=1))[: 1 + len(mel) // 20]
        stretch[outside] = np.resize(mel[quietest], (outside.sum(), mel.shape[1]))
    return stretch
