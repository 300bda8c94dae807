"""Time-stretched takes of real events. A change of speed also shifts the pitch, which a longer call keeps."""

import numpy as np

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.takes import Takes

SHORTEST = RATE // 5
"""Samples. A phase vocoder would smear the attack of a briefer event."""
FFT = 512
DEVIATION = 0.05, 0.35
"""The range from which a sound draws the standard deviation of its takes' log duration."""


def with_stretched_takes(takes: Takes, least: int, rng: np.random.Generator) -> Takes:
    """The takes, and stretched copies of the first until there are `least`."""
    if len(takes) >= least or len(takes[0]) < SHORTEST:
        return takes
    from librosa.effects import time_stretch  # Its first import compiles for 20 s, which the demo avoids.

    rates = np.exp(rng.uniform(*DEVIATION) * rng.standard_normal(least - len(takes)).clip(-2, 2))
    return [*takes, *(time_stretch(takes[0], rate=rate, n_fft=FFT) for rate in rates)]
