"""From curated examples to a matcher and its threshold. The constants were chosen on development tasks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from earmark.detection.kind import STEADY_PIECE, KindMatcher, direction
from earmark.detection.matcher import Matcher, Sighting
from earmark.detection.sequence import SequenceMatcher
from earmark.detection.template import aligned, likeness, scaled, stacked
from earmark.detection.warping import MOST_ROWS
from earmark.runtime.model import Floats, Model

STEREOTYPED = 0.55
"""Examples that match the template of the others this well are one sequence."""
MOST_LEFT_OUT = 16


class Lesson(NamedTuple):
    matcher: Matcher
    disagreeing: list[bool]
    """For each example, whether it is unlike the rest."""


def learn(model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]) -> Lesson:
    steady = np.mean([_is_steady(each) for each in examples]) > 0.5
    if not steady and max(each.span.length for each in examples) <= MOST_ROWS:
        steps, weights = stacked(examples)
        agreement = np.array(
            [likeness(scaled(rest * weights), each) for rest, each in zip(_others(steps), examples)]
        )
        if len(examples) == 1 or np.median(agreement) >= STEREOTYPED:
            typical = float(np.median(agreement)) if len(examples) > 1 else 0.85
            template = scaled(steps.mean(axis=0) * weights)
            return Lesson(SequenceMatcher(template, 0.65 * typical, typical), list(agreement < 0.6 * typical))
    directions = np.stack([direction(model, each) for each in examples])
    agreement = (_unit(_others(directions)) * directions).sum(axis=1)
    typical = max(0.2, float(np.mean(agreement))) if len(examples) > 1 else 0.7
    lengths = [each.span.length for each in examples]
    piece = STEADY_PIECE if steady else int(np.clip(2 * max(lengths), 100, 250))
    matcher = KindMatcher(
        _unit(directions.mean(axis=0)), 0.6 * typical, typical, min(5, min(lengths) // 2), piece, bool(steady)
    )
    return Lesson(matcher, list(agreement < 0.2 * typical))


def _is_steady(sighting: Sighting) -> bool:
    return sighting.span.length >= 50 and sighting.around().activity.mean() < 0.35


def _others(values: Floats) -> Floats:
    """For each of the first axis, the mean of the rest."""
    return values if len(values) == 1 else (values.sum(axis=0) - values) / (len(values) - 1)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9), np.float32)
