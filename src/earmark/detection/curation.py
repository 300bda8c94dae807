"""Where the sound lies in unmarked examples: the foreground that the other examples have too."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from earmark.detection.activity import foreground, is_uniform, runs
from earmark.detection.direction import direction
from earmark.detection.matcher import Sighting, Span
from earmark.detection.template import single
from earmark.detection.warping import warp
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.vectors import Floats

MOST_WITNESSES = 5
MOST_STRETCHES = 16
SWAY = 3
"""Steps by which two takes may be out of time with each other."""
ALIKE, SAME_SOUND = 0.58, 0.65
"""Mean cosines above which two steps, and two whole foregrounds, are the same."""
WORSE = 0.15
"""By how much a span must match less well than a part of it does, to be cut down to that part."""
AGREEMENT = 8.0
"""Log-odds for each unit of cosine."""
REST = 0.6
"""The most that a step of quiet counts against a span, in log-odds, so that a span bridges rests."""
SURE = 1.0
"""In log-odds."""
PAUSE = 18
"""Steps of quiet that a sound may hold where no other example vouches for them."""


def curate(model: Model, recordings: Sequence[Heard], marked: Sequence[Sighting]) -> list[Span]:
    """One span in each recording. Marked examples, if there are any, bear witness first."""
    heard = [each.around(SWAY, SWAY) for each in marked[:MOST_WITNESSES]] + list(recordings)
    odds = [foreground(each) for each in heard]
    stretches = [_stretches(*each) for each in zip(heard, odds, strict=True)]

    @cache
    def directions(index: int) -> Floats:
        return np.stack([direction(model, each) for each in stretches[index]])

    def span(own: int) -> Span:
        witnesses = [other for other in range(len(heard)) if other != own][:MOST_WITNESSES]
        if repeated := _repeated(heard[own], odds[own], [(heard[other], odds[other]) for other in witnesses]):
            return _at_any_pace(repeated, stretches[own], [heard[other] for other in witnesses])
        merit = _prominence(stretches[own])
        for other in witnesses:
            merit += (directions(own) @ directions(other).T).max(axis=1) / len(witnesses)
        return stretches[own][int(merit.argmax())].span

    found = [Sighting(heard[own], span(own)) for own in range(len(heard) - len(recordings), len(heard))]
    return _cut_down(found, min([*found, *marked], key=lambda each: each.span.length))


def _cut_down(found: Sequence[Sighting], shortest: Sighting) -> list[Span]:
    """If the shortest example recurs in the others, one of twice its length has taken in background."""
    template = single(shortest)
    scores = [warp(template, each.heard.steps).scores.max() for each in found]
    others = [score for score, each in zip(scores, found, strict=True) if each is not shortest]
    if not others or np.median(others) <= SAME_SOUND:
        return [each.span for each in found]

    def cut(each: Sighting, score: float) -> Span:
        suspect = score > SAME_SOUND and each.span.length > 2 * shortest.span.length
        if not suspect or warp(single(each), shortest.heard.steps).scores.max() >= score - WORSE:
            return each.span
        taken = each.heard.start + warp(template, each.heard.steps).best()
        return Span(int(taken[0]), int(taken[-1]) + 1)

    return list(map(cut, found, scores))


def _repeated(heard: Heard, odds: Floats, witnesses: Sequence[tuple[Heard, Floats]]) -> Span | None:
    """The span that at least half of the witnesses repeat step for step, if there is one."""
    compared = [_agreement(heard, odds, *witness) for witness in witnesses]
    echoes = [cosines for cosines, likeness in compared if likeness > SAME_SOUND]
    if not echoes or 2 * len(echoes) < len(witnesses):
        return None
    # Agreement may veto a step but only nudge it in, because a sound's reverberation agrees as well.
    agreed = odds.clip(max=3) + (AGREEMENT * (np.mean(echoes, axis=0) - ALIKE)).clip(max=1)
    return _densest(agreed.clip(-REST, 2)) if agreed.max() > 0 else None


def _at_any_pace(span: Span, stretches: Sequence[Sighting], witnesses: Sequence[Heard]) -> Span:
    """Step for step, a slower take repeats only in part. If warping finds the rest, it belongs too."""
    stretch = max(stretches, key=lambda each: each.span.overlap(span))
    places = np.arange(*stretch.span)
    rest = (places < span.start) | (places >= span.end)
    if not stretch.span.overlap(span) or rest.sum() < max(2 * SWAY, span.length / 10):
        return span
    steps, template = stretch.around().steps, single(stretch)
    theirs = [each.steps[warp(template, each.steps).best()] for each in witnesses]
    if np.median([(each * steps).sum(axis=1)[rest].mean() for each in theirs]) < SAME_SOUND:
        return span
    return Span(min(span.start, stretch.span.start), max(span.end, stretch.span.end))


def _stretches(heard: Heard, odds: Floats) -> list[Sighting]:
    """The most prominent stretches of foreground; or, where nothing stands out, the whole recording."""
    found = [_trimmed(heard, odds, span) for span in runs(odds > 0, 0, PAUSE)]
    if not found or is_uniform(heard):
        return [Sighting(heard, Span(heard.start, heard.end))]
    return [found[index] for index in np.argsort(-_prominence(found))[:MOST_STRETCHES]]


def _trimmed(heard: Heard, odds: Floats, run: Span) -> Sighting:
    """Without its doubtful ends, which are often background. `run` counts from the start of `heard`."""
    own = odds[run.start : run.end]
    sure = heard.start + run.start + np.flatnonzero(own >= min(SURE, own.max() - SURE))
    return Sighting(heard, Span(int(sure[0]), int(sure[-1]) + 1))


def _prominence(stretches: Sequence[Sighting]) -> np.ndarray:
    """A little in favour of the loud and the long: 0.1 for each 10 dB of energy."""
    return 0.1 * np.log10([np.square(each.around().mel).sum() + 1e-20 for each in stretches])


def _agreement(own: Heard, own_odds: Floats, other: Heard, other_odds: Floats) -> tuple[Floats, float]:
    """Slide one recording along the other until their foregrounds match best.

    Returns each step's cosine with the other there, and its mean over the foreground that they share.
    """
    ours, theirs = (1 / (1 + np.exp(-odds[:, None])) for odds in (own_odds, other_odds))
    size = 1 << (len(ours) + len(theirs) + SWAY).bit_length()

    def correlation(first: Floats, second: Floats) -> np.ndarray:
        spectrum = np.fft.rfft(first, size, axis=0).conj() * np.fft.rfft(second, size, axis=0)
        return np.fft.irfft(spectrum.sum(axis=1), size)

    def facing(values: Floats, shift: int) -> Floats:
        """The other's values opposite our steps, and zero beyond its ends."""
        return np.roll(np.pad(values, ((0, size - len(values)), (0, 0))), -shift, axis=0)[: len(ours)]

    fits = correlation(own.steps * ours, other.steps * theirs) - ALIKE / 2 * correlation(ours, theirs)
    lag = int(fits.argmax())
    swayed = [(facing(other.steps, lag + sway) * own.steps).sum(axis=1) for sway in range(-SWAY, SWAY + 1)]
    cosines, shared = np.max(swayed, axis=0), (ours * facing(theirs, lag))[:, 0]
    return cosines, float(shared @ cosines / (shared.sum() + 1e-9))


def _densest(gains: Floats) -> Span:
    """The span whose gains have the greatest sum."""
    total = np.concatenate([[0], gains.cumsum()])
    end = int((total - np.minimum.accumulate(total)).argmax())
    return Span(int(total[:end].argmin()), end)
