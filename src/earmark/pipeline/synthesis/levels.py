"""Frame power and trimming for the sound bank.

Every run builds a bank, so this does without librosa, whose first import compiles for over 20 s.
"""

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import HOP

FLOOR_DB = 30
"""How far below the loudest 10 ms frame a lead-in or a tail must lie to be cut."""


def trim(samples: Samples) -> Samples:
    power = frame_power(samples)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-FLOOR_DB / 10))
    return samples[loud[0] * HOP : (loud[-1] + 1) * HOP]


def frame_power(samples: Samples) -> Samples:
    power: Samples = np.square(np.pad(samples, (0, -len(samples) % HOP))).reshape(-1, HOP).mean(1)
    return power
