"""From curated examples to a matcher and its threshold.

A threshold lies part of the way from the likeness that unrelated sounds reach by chance, measured on the
model's rivals, to that of the examples among themselves. So it suits the sound and the model alike.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from earmark.detection.activity import is_steady
from earmark.detection.correction import Correction
from earmark.detection.kind import STEADY_PIECE, KindMatcher
from earmark.detection.likeness import direction, rival_directions
from earmark.detection.matcher import Levels, Matcher, Sighting
from earmark.detection.outline import BRIEF, outlines, unit
from earmark.detection.sequence import LONG, SequenceMatcher
from earmark.detection.template import best_match, chance_score, scaled, shuffled_score, stacked
from earmark.detection.warping import MOST_ROWS
from earmark.runtime.model import Floats, Model

SEQUENCE_THRESHOLD = 0.25
STEREOTYPED = 0.4
"""Both are shares of the way from chance to a perfect match."""
CLOSE = 0.61
"""Examples that match each other this well need only be a little beyond chance, as short words are."""
CAUTION = 0.05
ENOUGH_NEGATIVES = 4
KIND_CHANCE = 0.9
"""The quantile of the rivals' likeness."""
KIND_THRESHOLD = 0.27
"""A share of the way from chance to the examples' likeness."""
LONE_SEQUENCE, LONE_KIND = 0.9, 0.5
"""How like a lone example another instance is taken to be."""


class Lesson(NamedTuple):
    matcher: Matcher
    disagreeing: list[bool]
    """For each example, whether it is unlike the rest."""


def learn(model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]) -> Lesson:
    """As a sequence if the examples match each other step by step, and otherwise as a kind of sound."""
    if not _are_steady(examples) and max(each.span.length for each in examples) <= MOST_ROWS:
        lesson, stereotyped = learn_sequence(model, examples, negatives)
        if stereotyped:
            return lesson
    return learn_kind(model, examples, negatives)


def learn_sequence(
    model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]
) -> tuple[Lesson, bool]:
    """The lesson, and whether the examples match each other well enough to be one sequence."""
    steps, weights = stacked(examples)
    others = _others(steps) * weights
    agreement = np.array(
        [best_match(scaled(rest), each)[1] for rest, each in zip(others, examples, strict=True)]
    )
    template = scaled(steps.mean(axis=0) * weights)
    chance = chance_score(model, template)
    typical = float(np.median(agreement)) if len(examples) > 1 else max(LONE_SEQUENCE, (1 + chance) / 2)
    stereotypy = (typical - chance) / (1 - chance)
    threshold = chance + (1 - chance) * min(SEQUENCE_THRESHOLD, 0.6 * stereotypy)
    if len(template) >= LONG:  # Keep out the same notes in another order, where that costs little.
        threshold += float(np.clip(shuffled_score(template, steps[0]) + CAUTION - threshold, 0, CAUTION))
    levels = Levels(threshold, typical)
    matcher = SequenceMatcher(template, levels)
    if negatives:
        sounds = [*examples, *negatives]
        found = [best_match(template, each) for each in examples]
        found += [(each.span, best_match(template, each, slack=0)[1]) for each in negatives]
        spans, scores = zip(*found, strict=True)
        shifted = [
            outlines(each.heard, [span], len(template))[0] for each, span in zip(sounds, spans, strict=True)
        ]
        features = np.stack([each[len(each) // 2] for each in shifted])
        # A brief sound gives the template little to go on, so given enough negatives its outline decides.
        trust = min(1, len(negatives) / ENOUGH_NEGATIVES) * (len(template) <= BRIEF)
        matcher = replace(matcher, correction=_correction(features, scores, levels, len(examples), trust))
    return Lesson(matcher, list(agreement < chance)), stereotypy >= (0.1 if typical > CLOSE else STEREOTYPED)


def learn_kind(model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]) -> Lesson:
    directions = np.stack([direction(model, each) for each in (*examples, *negatives)])
    own = directions[: len(examples)]
    agreement = (unit(_others(own)) * own).sum(axis=1)
    prototype = unit(own.mean(axis=0))
    chance = float(np.quantile(rival_directions(model) @ prototype, KIND_CHANCE))
    typical = max(chance, float(agreement.mean()) if len(examples) > 1 else LONE_KIND)
    levels = Levels(chance + KIND_THRESHOLD * (typical - chance), typical)
    lengths, steady = [each.span.length for each in examples], _are_steady(examples)
    piece = STEADY_PIECE if steady else int(np.clip(2 * max(lengths), 100, 250))
    correction = _correction(directions, directions @ prototype, levels, len(own)) if negatives else None
    matcher = KindMatcher(prototype, levels, min(5, min(lengths) // 2), piece, steady, correction)
    return Lesson(matcher, list(agreement < chance / 2))


def _correction(
    features: Floats, likenesses: Iterable[float], levels: Levels, examples: int, trust: float = 0
) -> Correction:
    """With `trust` at 1, the correction outweighs the matcher's own evidence."""
    evidence = np.array([levels.evidence(each) for each in likenesses], np.float32)
    wanted = np.where(np.arange(len(features)) < examples, 1 + 11 * trust, -1 - 7 * trust)
    return Correction.fit(features, evidence, wanted, 2 * trust)


def _are_steady(examples: Sequence[Sighting]) -> bool:
    return 2 * sum(is_steady(each.around()) for each in examples) > len(examples)


def _others(values: Floats) -> Floats:
    """For each along the first axis, the mean of the rest."""
    return values if len(values) == 1 else (values.sum(axis=0) - values) / (len(values) - 1)
