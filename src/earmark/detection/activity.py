"""Foreground sound, from the fine network's activity."""

import numpy as np

from earmark.audio.mel import BANDS
from earmark.detection.matcher import Span
from earmark.runtime.hearing import Heard
from earmark.runtime.timing import STRIDE
from earmark.runtime.vectors import Floats

EVEN_DB, ODDS_PER_DB = 20, 0.3
"""How far below the loudest a step's rise says nothing either way, and what each decibel from there says."""
SUSTAINED = 140
"""In steps."""


def runs(active: np.ndarray, origin: int, pause: int) -> list[Span]:
    """The stretches of active steps, counted from `origin`. Up to `pause` steps of quiet do not end one."""
    steps = origin + np.flatnonzero(active)
    breaks = np.flatnonzero(np.diff(steps) > pause + 1) + 1
    return [Span(int(run[0]), int(run[-1]) + 1) for run in np.split(steps, breaks) if len(run)]


def foreground(heard: Heard) -> Floats:
    """Each step's log-odds of being foreground, in a recording that is known to hold a sound.

    The fine network hears only the last two seconds, so its opinion is joined by how far the step rises
    above the whole recording's noise floor, against the most that any step does.
    """
    power = np.square(heard.mel).reshape(len(heard.steps), STRIDE, -1).mean(axis=1)
    rise = (power - 3 * np.quantile(power, 0.2, axis=0)).clip(min=0).sum(axis=1) + 1e-20
    below_db = 10 * np.log10(np.quantile(rise, 0.99) / rise)
    activity = heard.activity.clip(0.01, 0.99)
    return np.log(activity / (1 - activity)) + (ODDS_PER_DB * (EVEN_DB - below_db)).clip(-3, 3)


def band_levels(heard: Heard) -> Floats:
    """The mean power of sixteen bands, in decibels."""
    return 10 * np.log10(np.square(heard.mel).reshape(len(heard.mel), 16, -1).mean(axis=(0, 2)) + 1e-20)


def is_uniform(heard: Heard) -> bool:
    """Whether no part of the spectrum swells by 6 dB in any tenth of a second."""
    if not len(power := _tenths(heard)):
        return True
    return bool((power.max(axis=0) <= 4 * np.quantile(power, 0.2, axis=0) + 1e-4 * power.max()).all())


def is_sustained(sound: Heard) -> bool:
    """Whether a sound keeps its level for so long that the fine network comes to take it for background."""
    if len(sound.steps) < SUSTAINED:
        return False
    quieter, louder = np.quantile(_tenths(sound).sum(axis=1), [0.2, 0.9])
    return bool(louder <= 10 * quieter)


def _tenths(heard: Heard) -> Floats:
    """Power in each whole tenth of a second: (tenth, eighth of the bands)."""
    return np.square(heard.mel[: len(heard.mel) // 10 * 10]).reshape(-1, 10, 8, BANDS // 8).mean(axis=(1, 3))


def is_steady(sound: Heard) -> bool:
    """Whether a sound lasts so long with so little change that it is more like background than an event."""
    if len(sound.steps) < 75:
        return False
    activity = float(np.median(sound.activity))
    return activity < 0.2 or (is_uniform(sound) and (activity < 0.7 or len(sound.steps) > 250))
