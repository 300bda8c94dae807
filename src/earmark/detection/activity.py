"""Stretches of foreground sound, from the fine network's activity."""

import numpy as np

from earmark.detection.matcher import Span
from earmark.runtime.model import Floats

ACTIVE, SURE = 0.35, 0.6
"""A stretch stays above the first, and somewhere passes the second."""
PAUSE = 10
"""Steps of quiet that do not end a stretch."""


def runs(activity: Floats, origin: int = 0, pause: int = PAUSE) -> list[Span]:
    active = origin + np.flatnonzero(activity > ACTIVE)
    breaks = np.flatnonzero(np.diff(active) > pause + 1) + 1
    return [Span(int(run[0]), int(run[-1]) + 1) for run in np.split(active, breaks) if len(run)]


def stretches(activity: Floats) -> list[Span]:
    return [span for span in runs(activity) if activity[span.start : span.end].max() > SURE]
