"""Finds a sound that unfolds the same way each time: a tune, a word, a call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.detection.correction import Correction, from_arrays, to_arrays
from earmark.detection.judge import Judge
from earmark.detection.matcher import Levels, Match, Span
from earmark.detection.outline import BRIEF, OVERHANG, outlines
from earmark.detection.warping import Paths, Steps, longest_match, warp
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.vectors import Floats

LONGEST_SEQUENCE = 2_000
"""In steps."""
AT_ONCE = 64
"""Matches that are outlined together: few calls, yet within the processor's cache."""
PATIENCE = 20
"""The most steps that a match waits for a better one. With the network's look-ahead, this is the latency."""
APART = 0.2
"""Matches that share less than this of their length are separate events."""
ECHO = 0.42
"""An event that overlaps a better one must score this share of it, beyond the share that they overlap."""


@dataclass(frozen=True)
class SequenceMatcher:
    name: ClassVar[str] = "sequence"

    template: Floats
    """(row, dimension)"""
    faintest: float
    """A match that scores no more is not worth judging."""
    levels: Levels
    correction: Correction | None = None

    def search(self, model: Model) -> "SequenceSearch":
        return SequenceSearch(self, Judge(self.template, model))

    def arrays(self) -> dict[str, np.ndarray]:
        levels = np.array([self.faintest, *self.levels])
        return {"template": self.template, "levels": levels, **to_arrays(self.correction)}

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        template = arrays["template"]
        if template.ndim != 2 or len(template) > LONGEST_SEQUENCE or not template.any():
            raise ValueError("not a template")
        faintest, *levels = arrays["levels"].tolist()
        return cls(template, faintest, Levels(*levels), from_arrays(arrays))


class SequenceSearch:
    def __init__(self, matcher: SequenceMatcher, judge: Judge) -> None:
        self.matcher, self.judge, self.rows = matcher, judge, len(matcher.template)
        self.reach = min(PATIENCE, max(1, self.rows // 2))
        self.longest = longest_match(self.rows)
        self.heard: Heard | None = None
        self.settled = 0
        self.recent: list[tuple[Span, float]] = []

    def feed(self, block: Heard, last: bool) -> list[Match]:
        self.heard = heard = block if self.heard is None else self.heard + block
        first, stop = self.settled, heard.end - (0 if last else self.reach + OVERHANG)
        if stop <= first:
            return []
        self.settled, self.heard = stop, heard[stop - self.longest - self.reach - OVERHANG :]
        find = self._brief if self.rows <= BRIEF else self._extended
        spans, likenesses = find(heard, warp(self.matcher.template, heard.steps), Span(first, stop))
        return list(map(Match, spans, map(self.matcher.levels.evidence, likenesses.tolist())))

    def _brief(self, heard: Heard, paths: Paths, ending: Span) -> tuple[list[Span], Floats]:
        """The template alone misplaces some instances, so steps are corrected before peaks are picked."""
        worthy = np.flatnonzero(paths.scores > self.matcher.faintest)
        spans = heard.start + 1 + np.stack([worthy - self.rows, worthy], axis=1)
        scores = np.full_like(paths.scores, -np.inf)
        scores[worthy] = paths.scores[worthy] + self._correction(heard, spans)
        ends = self._peaks(scores, ending.start - heard.start, ending.end - heard.start)
        found = [Span(max(0, end - self.rows), end) for end in (heard.start + 1 + ends).tolist()]
        kept = [index for index, span in enumerate(found) if self._stands(span, scores.item(ends[index]))]
        return [found[index] for index in kept], scores[ends[kept]]

    def _extended(self, heard: Heard, paths: Paths, ending: Span) -> tuple[list[Span], Floats]:
        ends = self._peaks(paths.scores, ending.start - heard.start, ending.end - heard.start)
        ends = ends[paths.scores[ends] > self.matcher.faintest]
        if not len(ends):
            return [], paths.scores[ends]
        taken, scores = paths.trace(ends), paths.scores[ends]
        spans = heard.start + np.stack([taken[:, 0], ends + 1], axis=1)
        unbeaten = np.flatnonzero(~self._overtaken(paths, taken[:, 0], ends))
        kept = [index for index in unbeaten if self._stands(Span(*spans[index].tolist()), scores.item(index))]
        likenesses = self.judge.likeness(heard.steps, taken[kept], scores[kept])
        return list(map(Span._make, spans[kept].tolist())), likenesses + self._correction(heard, spans[kept])

    def _correction(self, heard: Heard, spans: Steps) -> Floats | float:
        if not (len(spans) and self.matcher.correction):
            return 0.0
        batches = np.split(spans, range(AT_ONCE, len(spans), AT_ONCE))
        corrections = [self.matcher.correction(outlines(heard, some, self.rows)) for some in batches]
        return np.concatenate(corrections) * self.matcher.levels.unit

    def _peaks(self, scores: Floats, first: int, stop: int) -> Steps:
        """The ends of matches that beat all others ending within reach; of equals, the first."""
        edge = np.full(self.reach, -np.inf, np.float32)
        around = sliding_window_view(np.concatenate([edge, scores, edge]), 2 * self.reach + 1)
        steps = 1 + np.flatnonzero(scores[1:] > scores[:-1])
        steps = steps[(first <= steps) & (steps < stop)]
        return steps[around[steps].argmax(axis=1) == self.reach]

    def _stands(self, span: Span, score: float) -> bool:
        """Whether no earlier match explains this one, as a tune's repeats each match the next."""
        self.recent = [each for each in self.recent if each[0].end > span.end - self.longest]
        for other, better in self.recent:
            shared = span.overlap(other) / min(span.length, other.length)
            if shared > APART and score <= min(1, shared + ECHO) * better:
                return False
        self.recent.append((span, score))
        return True

    def _overtaken(self, paths: Paths, starts: Steps, ends: Steps) -> np.ndarray:
        """Whether a better match of the same sound is still under way, and will end too late to wait for."""
        later = ends + self.reach
        lengths = ends + 1 - starts
        shared = np.minimum(1, (paths.joints[:, None] + 1 - self.reach) / lengths)
        so_far = paths.cells.take(later, axis=1, mode="clip") / paths.shares[:, None]
        beaten = (so_far * np.minimum(1, shared + ECHO) > paths.scores[ends]) & (shared > 0.4)
        return beaten.any(axis=0) & (later < len(paths.scores)) & (self.reach == PATIENCE)
