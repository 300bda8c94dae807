"""From curated examples to a matcher and its threshold.

A threshold lies part of the way from the likeness that unrelated sounds reach by chance, measured on the
model's rivals, to that of the examples among themselves. So it suits the sound and the model alike.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from earmark.detection.activity import is_steady, is_sustained
from earmark.detection.correction import Correction
from earmark.detection.direction import direction, likeness, rival_directions
from earmark.detection.hiss import amid_noise, in_context
from earmark.detection.judge import Judge
from earmark.detection.kind import KindMatcher
from earmark.detection.matcher import Levels, Matcher, Sighting
from earmark.detection.outline import BRIEF, outlines
from earmark.detection.sequence import LONGEST_SEQUENCE, SequenceMatcher
from earmark.detection.stretches import Cutting
from earmark.detection.template import MOST_COMPARED, SLACK, pairwise_scores, scaled, stacked
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.vectors import Floats, unit

STEREOTYPED = 0.4
"""The share of the way from chance to a perfect score at which examples are one sequence."""
CLOSE, BARELY = 0.61, 0.1
"""Examples that score the first against each other, as short words do, need only the second share."""
LEADING, VERY_CLOSE = 3, 0.7
"""So many examples speak for the rest, which a review may have added and are often faint; if as a sequence,
they must score this against each other."""
SEQUENCE_THRESHOLD = 0.33
"""A share of the way from chance to a perfect match."""
VARIED_THRESHOLD, KIND_THRESHOLD = 0.6, 0.24
"""Shares of the way from chance to the examples' likeness. A sequence takes the lower of its two."""
FAINTEST, FAINTEST_BRIEF = 0.8, 0.3
"""Of the chance score. A brief sound's score says less, so more is left to its negatives."""
KIND_CHANCE, KIND_STRANGER = 0.9, 0.7
"""Quantiles of the rivals' likeness: chance, and below which an example disagrees with the rest."""
LONE_SEQUENCE, LONE_KIND = 0.8, 0.45
"""How like a lone example another instance is taken to be, as shares of the way from chance to itself."""
ENOUGH_NEGATIVES = 4
TRUSTED_EXAMPLE, TRUSTED_NEGATIVE, TRUSTED_DOUBT = 12, -8, 2
"""The evidence that a fully trusted correction aims at, and what it takes from any unfamiliar sound."""


class Lesson(NamedTuple):
    matcher: Matcher
    disagreeing: list[bool]
    """For each example, whether it is unlike the rest."""


def learn(model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]) -> Lesson:
    """As a sequence if the examples match each other step by step, and otherwise as a kind of sound."""
    steady = _most(is_steady, examples[:LEADING])
    ordered = not steady and max(each.span.length for each in examples) <= LONGEST_SEQUENCE
    lesson = learn_sequence(model, examples, negatives) if ordered else None
    return lesson or learn_kind(model, examples, negatives, steady or _most(is_sustained, examples))


def learn_sequence(
    model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting]
) -> Lesson | None:
    """None if the examples are too unlike to be one sequence. A lone or brief one is always taken for one."""
    examples, negatives = ([in_context(model, each) for each in group] for group in (examples, negatives))
    steps, weights = stacked(examples)
    judge = Judge(scaled(steps.mean(axis=0) * weights), model)
    chance_score, chance = judge.chance()
    fellows = zip(_others(steps) * weights, examples, strict=True)
    scores, likenesses = np.array(
        [Judge(scaled(rest), model).best(each.around(SLACK, SLACK).steps)[1:] for rest, each in fellows]
    ).T
    agreeing = list(compress(examples, scores >= chance_score))
    if len(judge.template) > BRIEF and len(examples) > 1 and not _are_stereotyped(agreeing, chance_score):
        return None

    perfect = max(chance, judge.best(unit(judge.template))[2])
    typical = max(chance, float(np.median(likenesses)))
    if len(examples) == 1:
        typical = chance + LONE_SEQUENCE * (perfect - chance)
    margin = min(SEQUENCE_THRESHOLD * (perfect - chance), VARIED_THRESHOLD * (typical - chance))
    levels = Levels(chance + margin, typical)
    correction = _sequence_correction(judge, levels, examples, negatives) if negatives else None
    faintest = chance_score * (FAINTEST_BRIEF if len(judge.template) <= BRIEF else FAINTEST)
    return Lesson(SequenceMatcher(judge.template, faintest, levels, correction), list(scores < chance_score))


def learn_kind(
    model: Model, examples: Sequence[Sighting], negatives: Sequence[Sighting], steady: bool = False
) -> Lesson:
    directions = np.stack([direction(model, each) for each in (*examples, *negatives)])
    own = directions[: len(examples)]
    prototype = unit(own.mean(axis=0))
    agreement = likeness(model, own, unit(_others(own)))
    rivals = likeness(model, rival_directions(model), prototype, skip=1)
    chance = float(np.quantile(rivals, KIND_CHANCE))
    typical = max(chance, float(agreement.mean()))
    if len(examples) == 1:
        typical = chance + LONE_KIND * (typical - chance)
    levels = Levels(chance + KIND_THRESHOLD * (typical - chance), typical)
    likenesses = likeness(model, directions, prototype)
    correction = _correction(directions, likenesses, levels, len(own)) if negatives else None
    cutting = Cutting.learn([each.around() for each in examples], steady)
    disagreeing = agreement < np.quantile(rivals, KIND_STRANGER)
    return Lesson(KindMatcher(prototype, levels, cutting, correction), list(disagreeing))


def _are_stereotyped(examples: Sequence[Sighting], chance: float) -> bool:
    """Judged in pairs, because the average of several unlike examples matches each of them fairly well."""
    if len(examples) < 2:
        return False
    scores = pairwise_scores(examples[:MOST_COMPARED])
    usual, first = (
        np.median(some[~np.eye(len(some), dtype=bool)]) for some in (scores, scores[:LEADING, :LEADING])
    )
    usual = max(usual, first) if first > VERY_CLOSE else usual
    return bool((usual - chance) / (1 - chance) >= (BARELY if usual > CLOSE else STEREOTYPED))


def _sequence_correction(
    judge: Judge, levels: Levels, examples: Sequence[Sighting], negatives: Sequence[Sighting]
) -> Correction:
    rows, features, likenesses = len(judge.template), [], []
    # A brief sound gives the template little to go on, so given enough negatives its outline decides.
    trust = min(1, len(negatives) / ENOUGH_NEGATIVES) * (rows <= BRIEF)
    if trust:  # An outline hears noise, so it is shown some.
        examples, negatives = (
            [*group, *(amid_noise(judge.model, each) for each in group)] for group in (examples, negatives)
        )
    for index, each in enumerate([*examples, *negatives]):
        slack = SLACK if index < len(examples) else 0
        sound = each.around(slack, slack)
        taken, _, alike = judge.best(sound.steps)
        span = (sound.start + taken[0], sound.start + taken[-1] + 1) if slack else each.span
        shifted = outlines(each.heard, np.array([span]), rows)[0]
        features.append(shifted[len(shifted) // 2])
        likenesses.append(alike)
    return _correction(np.stack(features), likenesses, levels, len(examples), trust)


def _correction(
    features: Floats, likenesses: Iterable[float], levels: Levels, examples: int, trust: float = 0
) -> Correction:
    """With `trust` at 1, the correction outweighs the matcher's own evidence."""
    evidence = np.array([levels.evidence(each) for each in likenesses], np.float32)
    right, wrong = 1 + trust * (TRUSTED_EXAMPLE - 1), -1 + trust * (TRUSTED_NEGATIVE + 1)
    wanted = np.where(np.arange(len(features)) < examples, right, wrong)
    return Correction.fit(features, evidence, wanted, TRUSTED_DOUBT * trust)


def _most(trait: Callable[[Heard], bool], examples: Sequence[Sighting]) -> bool:
    return 2 * sum(trait(each.around()) for each in examples) > len(examples)


def _others(values: Floats) -> Floats:
    """For each along the first axis, the mean of the rest."""
    return values if len(values) == 1 else (values.sum(axis=0) - values) / (len(values) - 1)
