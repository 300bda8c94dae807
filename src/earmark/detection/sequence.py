"""Finds a sound that unfolds the same way each time: a tune, a word, a call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.detection.matcher import Match, Span
from earmark.detection.warping import MOST_ROWS, Paths, score_of, stretch_of, warp
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Floats, Model

PATIENCE = 20
"""The most steps that a match waits for a better one. With the network's look-ahead, this is the latency."""
APART = 0.2
"""Matches that share less than this of their length are separate events."""
ECHO = 0.35
"""An event that overlaps a better one must score this share of it, beyond the share that they overlap."""


@dataclass(frozen=True)
class SequenceMatcher:
    name: ClassVar[str] = "sequence"

    template: Floats
    """(row, dimension)"""
    threshold: float
    typical: float
    """The score of one example against the template of the others."""

    def search(self, model: Model) -> "SequenceSearch":
        return SequenceSearch(self)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"template": self.template, "levels": np.array([self.threshold, self.typical])}

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        template, (threshold, typical) = arrays["template"], arrays["levels"].tolist()
        if template.ndim != 2 or not 0 < len(template) <= MOST_ROWS or not typical > threshold:
            raise ValueError("not a template")
        return cls(template, threshold, typical)


class SequenceSearch:
    def __init__(self, matcher: SequenceMatcher) -> None:
        self.matcher, self.rows = matcher, len(matcher.template)
        self.reach = min(PATIENCE, max(1, self.rows // 2))
        self.shares = np.linalg.norm(matcher.template, axis=1).cumsum()
        self.steps = np.empty((0, matcher.template.shape[1]), np.float32)
        self.origin = self.settled = 0
        self.recent: list[tuple[Span, float]] = []

    def feed(self, block: Heard, last: bool) -> list[Match]:
        self.steps = np.concatenate([self.steps, block.steps])
        first, stop = self.settled - self.origin, len(self.steps) - (0 if last else self.reach)
        if stop <= first:
            return []
        paths = warp(self.matcher.template, self.steps)
        scores, found = paths.scores, []
        for step in self._peaks(scores, first, stop):
            span = Span(self.origin + paths.start(step), self.origin + step + 1)
            score = float(scores[step])
            if not (self._echoes(span, score) or self._overtaken(paths, step, span, score)):
                self.recent = [*(each for each in self.recent if each[0].end > span.start), (span, score)]
                evidence = (score - self.matcher.threshold) / (self.matcher.typical - self.matcher.threshold)
                found.append(Match(span, evidence))
        dropped = max(0, stop - 2 * self.rows - self.reach)
        self.settled = self.origin + stop
        self.steps, self.origin = self.steps[dropped:], self.origin + dropped
        return found

    def _peaks(self, scores: Floats, first: int, stop: int) -> list[int]:
        """The ends of matches that beat all others ending within reach; of equals, the first."""
        inner = np.flatnonzero(
            (np.diff(scores, prepend=-np.inf) > 0) & (np.diff(scores, append=-np.inf) <= 0)
        )
        inner = inner[(first <= inner) & (inner < stop) & (scores[inner] > self.matcher.threshold / 4)]
        near = sliding_window_view(np.pad(scores, self.reach, constant_values=-np.inf), 2 * self.reach + 1)
        peaks: list[int] = inner[near[inner].argmax(axis=1) == self.reach].tolist()
        return peaks

    def _echoes(self, span: Span, score: float) -> bool:
        """Whether an earlier match explains this one, as a tune's repeats each match the next."""
        shared = (
            (span.overlap(other) / min(span.length, other.length), better) for other, better in self.recent
        )
        return any(share > APART and score <= min(1, share + ECHO) * better for share, better in shared)

    def _overtaken(self, paths: Paths, step: int, span: Span, score: float) -> bool:
        """Whether a better match of the same sound is still under way, and will end too late to wait for."""
        later = step + self.reach
        if self.reach < PATIENCE or later >= len(self.steps):
            return False
        cells = paths.cells[:, later]
        starts = self.origin + later - np.arange(self.rows) - stretch_of(cells)
        shared = (span.end - np.maximum(starts, span.start)) / span.length
        rivals = score_of(cells) / self.shares * np.minimum(1, shared + ECHO)
        return bool((rivals[shared > 0.4] > score).any())
