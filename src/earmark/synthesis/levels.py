"""The level of a sound through time."""

import numpy as np

from earmark.audio.decode import Samples
from earmark.audio.mel import HOP


def trim(samples: Samples, floor_db: float = 30) -> Samples:
    """Drop the lead-in and tail that lie `floor_db` below the loudest 10 ms."""
    power = frame_power(samples)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-floor_db / 10))
    return samples[loud[0] * HOP : (loud[-1] + 1) * HOP]


def frame_power(samples: Samples) -> Samples:
    power: Samples = np.square(np.pad(samples, (0, -len(samples) % HOP))).reshape(-1, HOP).mean(1)
    return power
