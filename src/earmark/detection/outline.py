"""A match as one vector of fixed length, for comparing it with negatives."""

import numpy as np

from earmark.detection.warping import Steps
from earmark.runtime.hearing import Heard
from earmark.runtime.timing import STRIDE
from earmark.runtime.vectors import Floats, lengths, unit

MOST_POINTS = 48
BRIEF = 8
"""A sound of so few steps is also compared by its spectrogram, which resolves 10 ms."""
MARGIN = 2
SHIFTS = np.arange(-1, 2)
"""Both in mel frames."""
SPECTRAL = 2.0
"""The spectrogram's weight beside the steps."""
FLOOR = 0.03
"""Of the spectrogram's peak."""
OVERHANG = 3
"""The most steps outside a match that its outline depends on."""


def outlines(heard: Heard, spans: Steps, rows: int) -> Floats:
    """Starts and ends (match, 2) -> unit vectors (match, shift, dimension). The middle shift is none."""
    start, end = spans.T[..., None] - heard.start
    points = min(rows, MOST_POINTS)
    places = start + ((np.arange(points) + 0.5) / points * (end - start)).astype(int)
    steps = unit(heard.steps.take(places, axis=0, mode="clip").reshape(len(spans), 1, -1))
    if rows > BRIEF:
        return steps
    reach = rows * STRIDE // 2 + MARGIN
    centres = (start + end - 1) * STRIDE // 2 + SHIFTS
    mel = heard.mel.take(centres[..., None] + np.arange(-reach, reach + 1), axis=0, mode="clip")
    levels = mel.reshape(*centres.shape, -1)
    levels += FLOOR * levels.max(axis=-1, keepdims=True) + np.float32(1e-12)
    np.log(levels, out=levels)
    levels -= levels.mean(axis=-1, keepdims=True)
    levels *= SPECTRAL / lengths(levels)
    return unit(np.concatenate([steps.repeat(len(SHIFTS), axis=1), levels], axis=-1))
