"""Finds a sound that unfolds the same way each time: a tune, a word, a call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.detection.correction import Correction, from_arrays, to_arrays
from earmark.detection.matcher import Levels, Match, Span
from earmark.detection.outline import BRIEF, OVERHANG, outlines
from earmark.detection.warping import MOST_ROWS, Paths, score_of, stretch_of, warp
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Floats, Model

PATIENCE = 20
"""The most steps that a match waits for a better one. With the network's look-ahead, this is the latency."""
FAINTEST = 0.25
"""Below this share of the threshold, a match is not worth a score."""
LONG, PARTS = 50, 8
"""A template of so many rows is also judged in so many parts."""
EVEN, UNEVEN = 0.05, 0.55
"""The deviation among a match's parts that is free, and what any more costs."""
APART = 0.2
"""Matches that share less than this of their length are separate events."""
ECHO = 0.42
"""An event that overlaps a better one must score this share of it, beyond the share that they overlap."""


@dataclass(frozen=True)
class SequenceMatcher:
    name: ClassVar[str] = "sequence"

    template: Floats
    """(row, dimension)"""
    levels: Levels
    correction: Correction | None = None

    def search(self, model: Model) -> "SequenceSearch":
        return SequenceSearch(self)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"template": self.template, "levels": np.array(self.levels), **to_arrays(self.correction)}

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        if arrays["template"].ndim != 2 or not 0 < len(arrays["template"]) <= MOST_ROWS:
            raise ValueError("not a template")
        return cls(arrays["template"], Levels(*arrays["levels"].tolist()), from_arrays(arrays))


class SequenceSearch:
    def __init__(self, matcher: SequenceMatcher) -> None:
        self.matcher, self.rows = matcher, len(matcher.template)
        self.reach = min(PATIENCE, max(1, self.rows // 2))
        self.shares = np.linalg.norm(matcher.template, axis=1).cumsum()
        self.heard: Heard | None = None
        self.settled = 0
        self.recent: list[tuple[Span, float]] = []

    def feed(self, block: Heard, last: bool) -> list[Match]:
        self.heard = heard = block if self.heard is None else self.heard + block
        stop = heard.end - (0 if last else self.reach + OVERHANG)
        if stop <= self.settled:
            return []
        paths, brief = warp(self.matcher.template, heard.steps), self.rows <= BRIEF
        scores, kept = paths.scores, []
        if brief:  # The template alone would miss some instances, so every step is corrected.
            spans = [Span(end - self.rows, end) for end in range(heard.start + 1, heard.end + 1)]
            scores = self._corrected(heard, spans, scores.clip(min=0))
        for step in self._peaks(scores, self.settled - heard.start, stop - heard.start):
            start, score = max(0, step + 1 - self.rows if brief else paths.start(step)), float(scores[step])
            span = Span(heard.start + start, heard.start + step + 1)
            if not (self._echoes(span, score) or self._overtaken(paths, Span(start, step + 1), score)):
                horizon = span.end - 2 * self.rows
                self.recent = [*(each for each in self.recent if each[0].end > horizon), (span, score)]
                kept.append((span, self._evened(paths, step, score)))
        self.settled, self.heard = stop, heard[stop - 2 * self.rows - self.reach - OVERHANG :]
        spans, scores = [span for span, _ in kept], np.array([score for _, score in kept], np.float32)
        scores = scores if brief else self._corrected(heard, spans, scores)
        return list(map(Match, spans, map(self.matcher.levels.evidence, scores.tolist())))

    def _corrected(self, heard: Heard, spans: list[Span], scores: Floats) -> Floats:
        if not (spans and self.matcher.correction):
            return scores
        return scores + self.matcher.correction(outlines(heard, spans, self.rows)) * self.matcher.levels.unit

    def _peaks(self, scores: Floats, first: int, stop: int) -> list[int]:
        """The ends of matches that beat all others ending within reach; of equals, the first."""
        padded = np.pad(scores, self.reach, constant_values=-np.inf)
        steps = 1 + np.flatnonzero(scores[1:] > scores[:-1])
        faintest = -1 if self.rows <= BRIEF else self.matcher.levels.threshold * FAINTEST
        steps = steps[(first <= steps) & (steps < stop) & (scores[steps] > faintest)]
        peaks: list[int] = steps[
            sliding_window_view(padded, 2 * self.reach + 1)[steps].argmax(axis=1) == self.reach
        ].tolist()
        return peaks

    def _evened(self, paths: Paths, step: int, score: float) -> float:
        """Mark down a long match that is good only in parts, as a scrambled tune's is. Noise dims all."""
        floor = self.matcher.levels.threshold / 2
        if self.rows < LONG or score <= floor:
            return score
        cuts = np.searchsorted(self.shares, np.arange(PARTS) / PARTS * self.shares[-1], side="right")
        parts = np.add.reduceat(paths.along(step), cuts) * PARTS
        return max(floor, score - UNEVEN * max(0, float(parts.std()) - EVEN))

    def _echoes(self, span: Span, score: float) -> bool:
        """Whether an earlier match explains this one, as a tune's repeats each match the next."""
        shared = (
            (span.overlap(other) / min(span.length, other.length), better) for other, better in self.recent
        )
        return any(share > APART and score <= min(1, share + ECHO) * better for share, better in shared)

    def _overtaken(self, paths: Paths, span: Span, score: float) -> bool:
        """Whether a better match of the same sound is still under way, and will end too late to wait for."""
        later = span.end - 1 + self.reach
        if self.reach < PATIENCE or later >= paths.cells.shape[1]:
            return False
        cells = paths.cells[:, later]
        starts = later - np.arange(self.rows) - stretch_of(cells)
        shared = (span.end - np.maximum(starts, span.start)) / span.length
        rivals = score_of(cells) / self.shares * np.minimum(1, shared + ECHO)
        return bool((rivals[shared > 0.4] > score).any())
