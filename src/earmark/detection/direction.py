"""Vectors whose products say how alike two sounds are in kind."""

from functools import lru_cache

import numpy as np

from earmark.audio.mel import BANDS
from earmark.detection.matcher import Sighting
from earmark.runtime.model import Model
from earmark.runtime.vectors import Floats, unit

BEFORE, AFTER = 1, 3
"""Steps around a sound that the semantic network hears with it."""
COMMON = 0.01
"""Axes that hold more than this share of the rivals' variance are turned down towards it."""
NEAREST, ORDINARY = 10, 0.5
"""A sound's likeness loses this share of its cosine with so many of its nearest rivals."""
REMEMBERED, LONGEST_REMEMBERED = 256, 600
"""Stretches, and mel frames. Detectors that search together are mostly asked about the same stretches."""


def direction(model: Model, sighting: Sighting) -> Floats:
    mel = sighting.around(BEFORE, AFTER).mel
    return (_heard if len(mel) <= LONGEST_REMEMBERED else _heard.__wrapped__)(model, mel.tobytes())


def likeness(model: Model, directions: Floats, prototype: Floats, skip: int = 0) -> Floats:
    """What is near to much else is near to a prototype by chance. The `skip` nearest rivals do not count."""
    nearest = -np.sort(-(directions @ rival_directions(model).T))[:, skip : skip + NEAREST]
    return (directions * prototype).sum(axis=1) - ORDINARY * nearest.mean(axis=1)


@lru_cache(maxsize=4)
def rival_directions(model: Model) -> Floats:
    return _whitened(model, model.rivals("semantic"))


@lru_cache(maxsize=REMEMBERED)
def _heard(model: Model, mel: bytes) -> Floats:
    return _whitened(model, model.direction(np.frombuffer(mel, np.float32).reshape(-1, BANDS)))


def _whitened(model: Model, directions: Floats) -> Floats:
    """What most sounds vary in says little about any one kind, so it is made to count for less."""
    axes, cuts = _common_axes(model)
    return unit(directions - (directions @ axes * cuts) @ axes.T)


@lru_cache(maxsize=4)
def _common_axes(model: Model) -> tuple[Floats, Floats]:
    rivals = model.rivals("semantic")
    squares, mixtures = (each[..., -64:] for each in np.linalg.eigh(rivals @ rivals.T))
    return unit(mixtures.T @ rivals).T, 1 - (1 + squares.clip(min=0) / len(rivals) / COMMON) ** -0.5
