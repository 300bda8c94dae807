"""The average of a sound's examples, each warped onto the most typical one."""

from collections.abc import Sequence

import numpy as np

from earmark.detection.matcher import Sighting
from earmark.detection.warping import warp
from earmark.runtime.vectors import Floats

SLACK = 4
"""Steps by which a match may overrun an example's own boundaries."""
QUIET = 0.25
"""The weight of a row in which nothing sounds."""
MOST_COMPARED = 8
ODD_LENGTH = 0.3
"""The score that an example loses, as a pattern for the rest, by being e times too long or short."""


def scaled(rows: Floats) -> Floats:
    """Rows whose lengths sum to one, so that a match's score is a weighted mean cosine."""
    return np.asarray(rows / max(np.linalg.norm(rows, axis=1).sum(), 1e-9), np.float32)


def weights(activity: Floats) -> Floats:
    return (QUIET + (1 - QUIET) * activity)[..., None]


def single(sighting: Sighting) -> Floats:
    """The template of one example: (row, dimension)."""
    sound = sighting.around()
    return scaled(sound.steps * weights(sound.activity))


def aligned(template: Floats, sightings: Sequence[Sighting]) -> tuple[Floats, Floats]:
    """Each one's steps (sighting, row, dimension) and activity (sighting, row) on the template's rows."""
    steps, activity = [], []
    for sighting in sightings:
        sound = sighting.around(SLACK, SLACK)
        taken = warp(template, sound.steps).best()
        steps.append(sound.steps[taken])
        activity.append(sound.activity[taken])
    return np.stack(steps), np.stack(activity)


def pairwise_scores(sightings: Sequence[Sighting]) -> np.ndarray:
    """How well each finds each: (template, sighting)."""
    sounds = [each.around(SLACK, SLACK).steps for each in sightings]
    return np.array(
        [[warp(one, steps).scores.max() for steps in sounds] for one in map(single, sightings)]
    ).clip(0)


def typical(sightings: Sequence[Sighting]) -> Sighting:
    """The one that best finds the others, of those near the median length."""
    median = np.median([each.span.length for each in sightings])
    some = sorted(sightings, key=lambda each: abs(each.span.length - median))[:MOST_COMPARED]
    oddness = abs(np.log([each.span.length / median for each in some]))
    return some[int((pairwise_scores(some).mean(axis=1) - ODD_LENGTH * oddness).argmax())]


def stacked(sightings: Sequence[Sighting]) -> tuple[Floats, Floats]:
    """The examples on common rows (example, row, dimension), and the rows' weights (row, 1)."""
    steps, activity = aligned(single(typical(sightings)), sightings)
    steps, activity = aligned(scaled(steps.mean(axis=0) * weights(activity.mean(axis=0))), sightings)
    return steps, weights(activity.mean(axis=0))
