"""The average of a sound's examples, each warped onto the most typical one."""

from collections.abc import Sequence

import numpy as np

from earmark.detection.matcher import Sighting, Span
from earmark.detection.warping import warp
from earmark.runtime.model import Floats, Model

SLACK = 4
"""Steps by which a match may overrun an example's own boundaries."""
QUIET = 0.25
"""The weight of a row in which nothing sounds."""
MOST_COMPARED = 8


def scaled(rows: Floats) -> Floats:
    """Rows whose lengths sum to one, so that a match's score is a weighted mean cosine."""
    return np.asarray(rows / max(np.linalg.norm(rows, axis=1).sum(), 1e-9), np.float32)


def weights(activity: Floats) -> Floats:
    return (QUIET + (1 - QUIET) * activity)[..., None]


def single(sighting: Sighting) -> Floats:
    """The template of one example: (row, dimension)."""
    sound = sighting.around()
    return scaled(sound.steps * weights(sound.activity))


def best_match(template: Floats, sighting: Sighting, slack: int = SLACK) -> tuple[Span, float]:
    """Its place and score. A sighting too short to hold a match scores 0."""
    sound = sighting.around(slack, slack)
    paths = warp(template, sound.steps)
    end = int(paths.scores.argmax())
    if (score := float(paths.scores[end])) <= 0:
        return sighting.span, 0.0
    return Span(sound.start + paths.start(end), sound.start + end + 1), score


def chance_score(model: Model, template: Floats) -> float:
    """How well unrelated sounds match: the mean of the best quarter of the rivals' peaks, one each 4 s."""
    scores = warp(template, model.rivals("fine")).scores
    peaks = np.sort(np.maximum.reduceat(scores, np.arange(0, len(scores), 200)))
    return float(np.clip(peaks[3 * len(peaks) // 4 :].mean(), 0, 0.99))


def shuffled_score(template: Floats, steps: Floats) -> float:
    """How well an example matches once it is cut in eight and the pieces are played last to first."""
    return float(warp(template, np.concatenate(np.array_split(steps, 8)[::-1] * 2)).scores.max())


def aligned(template: Floats, sightings: Sequence[Sighting]) -> tuple[Floats, Floats]:
    """Each one's steps (sighting, row, dimension) and activity (sighting, row) on the template's rows."""
    steps, activity = [], []
    for sighting in sightings:
        sound = sighting.around(SLACK, SLACK)
        paths = warp(template, sound.steps)
        taken = paths.trace(int(paths.scores.argmax()))
        steps.append(sound.steps[taken])
        activity.append(sound.activity[taken])
    return np.stack(steps), np.stack(activity)


def typical(sightings: Sequence[Sighting]) -> Sighting:
    """The one that best finds the others, of those near the median length."""
    median = np.median([each.span.length for each in sightings])
    some = sorted(sightings, key=lambda each: abs(each.span.length - median))[:MOST_COMPARED]

    def merit(one: Sighting) -> float:
        found = np.mean([best_match(single(one), other)[1] for other in some])
        return float(found - 0.3 * abs(np.log(one.span.length / median)))

    return max(some, key=merit)


def stacked(sightings: Sequence[Sighting]) -> tuple[Floats, Floats]:
    """The examples on common rows (example, row, dimension), and the rows' weights (row, 1)."""
    steps, activity = aligned(single(typical(sightings)), sightings)
    steps, activity = aligned(scaled(steps.mean(axis=0) * weights(activity.mean(axis=0))), sightings)
    return steps, weights(activity.mean(axis=0))
