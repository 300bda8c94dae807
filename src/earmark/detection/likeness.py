"""Vectors whose products say how alike two sounds are in kind."""

from functools import lru_cache

import numpy as np

from earmark.detection.matcher import Sighting
from earmark.detection.outline import unit
from earmark.runtime.model import Floats, Model

BEFORE, AFTER = 1, 3
"""Steps around a sound that the semantic network hears with it."""
COMMON = 0.01
"""Axes that hold more than this share of the rivals' variance are turned down towards it."""


def direction(model: Model, sighting: Sighting) -> Floats:
    return _whitened(model, model.direction(sighting.around(BEFORE, AFTER).mel))


def rival_directions(model: Model) -> Floats:
    return _whitened(model, model.rivals("semantic"))


def _whitened(model: Model, directions: Floats) -> Floats:
    """What most sounds vary in says little about any one kind, so it is made to count for less."""
    axes, cuts = _common_axes(model)
    return unit(directions - (directions @ axes * cuts) @ axes.T)


@lru_cache(maxsize=4)
def _common_axes(model: Model) -> tuple[Floats, Floats]:
    rivals = model.rivals("semantic")
    squares, mixtures = (each[..., -64:] for each in np.linalg.eigh(rivals @ rivals.T))
    return unit(mixtures.T @ rivals).T, 1 - (1 + squares.clip(min=0) / len(rivals) / COMMON) ** -0.5
