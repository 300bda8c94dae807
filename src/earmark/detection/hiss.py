"""Examples heard again over a hiss, as a recording to search might hold them."""

import numpy as np

from earmark.audio.mel import HOP, mel_frames
from earmark.detection.matcher import Sighting, Span
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.timing import AHEAD, BEHIND, STRIDE

LOUD_DB, FAINT_DB = 8, 28
"""Below the sound."""
TIGHT = 10
"""An example with fewer steps before it is tightly cut."""


def amid_noise(model: Model, sighting: Sighting) -> Sighting:
    return _over_hiss(model, sighting, LOUD_DB, 0, 0)


def in_context(model: Model, sighting: Sighting) -> Sighting:
    """The fine network hears a sound against what came before, so a tightly cut one is given a background."""
    if sighting.span.start - sighting.heard.start >= TIGHT:
        return sighting
    return _over_hiss(model, sighting, FAINT_DB, BEHIND, AHEAD)


def _over_hiss(model: Model, sighting: Sighting, below_db: float, before: int, after: int) -> Sighting:
    power = np.pad(np.square(sighting.heard.mel), [(before * STRIDE, after * STRIDE), (0, 0)])
    hiss = np.square(mel_frames(np.random.default_rng(0).standard_normal(len(power) * HOP, np.float32))[:-1])
    hiss *= np.square(sighting.around().mel).mean() / hiss.mean() * 10 ** (-below_db / 10)
    mel = np.sqrt(power + hiss)
    span = Span(sighting.span.start + before, sighting.span.end + before)
    return Sighting(Heard(sighting.heard.start, mel, *model.steps(mel)), span)
