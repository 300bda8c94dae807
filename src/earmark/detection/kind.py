"""Finds a kind of sound whose instances differ: any cough, any dog, any vacuum cleaner.

The fine network proposes each stretch of foreground, and the semantic network says how like the examples
it is. A steady sound is no foreground, so for one of those every second of the recording is proposed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from earmark.detection.activity import band_levels, runs
from earmark.detection.correction import Correction, from_arrays, to_arrays
from earmark.detection.direction import BEFORE, direction, likeness
from earmark.detection.matcher import Levels, Match, Sighting, Span
from earmark.detection.stretches import PATCH_PIECE, Cutting
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.timing import STRIDE
from earmark.runtime.vectors import Floats

ACTIVE, SURE = 0.4, 0.6
"""A stretch's activity stays above the first, and somewhere passes the second."""
FAINT = 0.6
"""The likeness that a stretch loses for each unit by which its activity falls short of one."""
PAUSE = 10
"""Steps of quiet that do not end a stretch."""
UNCHANGED_DB = 3.0
"""While no band moves by more, a steady recording is not judged again."""


@dataclass(frozen=True)
class KindMatcher:
    name: ClassVar[str] = "kind"

    prototype: Floats
    levels: Levels
    cutting: Cutting
    correction: Correction | None = None

    def search(self, model: Model) -> "KindSearch":
        return KindSearch(self, model)

    def evidence(self, model: Model, sighting: Sighting, doubt: float = 0) -> float:
        heard = direction(model, sighting)[None]
        plain = self.levels.evidence(likeness(model, heard, self.prototype).item() - doubt)
        return plain + (self.correction(heard[None]).item() if self.correction else 0)

    def arrays(self) -> dict[str, np.ndarray]:
        own = {
            "prototype": self.prototype,
            "levels": np.array(self.levels),
            "cutting": np.array(self.cutting),
        }
        return own | to_arrays(self.correction)

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        cutting = Cutting(*arrays["cutting"].astype(int).tolist())
        if arrays["prototype"].ndim != 1 or min(cutting.whole, cutting.piece) < 1:
            raise ValueError("not a prototype")
        return cls(arrays["prototype"], Levels(*arrays["levels"].tolist()), cutting, from_arrays(arrays))


class KindSearch:
    def __init__(self, matcher: KindMatcher, model: Model) -> None:
        self.matcher, self.cutting, self.model = matcher, matcher.cutting, model
        self.heard: Heard | None = None
        self.settled = 0
        self.growing: Match | None = None
        """An event whose last piece was cut for length, and which the next piece may prolong."""
        self.judged: tuple[Floats, float] | None = None
        """The band levels and the evidence of the last steady piece that the network heard."""

    def feed(self, block: Heard, last: bool) -> list[Match]:
        heard = block if self.heard is None else self.heard + block
        fresh, found = heard[self.settled :], []
        sounding = fresh.mel[::STRIDE].max(axis=1) > 0 if self.cutting.steady else fresh.activity > ACTIVE
        self.settled = heard.end
        for start, end in runs(sounding, fresh.start, PAUSE):
            closed = last or heard.end > end + PAUSE
            while start < end:
                if not (piece := self.cutting.first_piece(heard[start:end], closed, bool(self.growing))):
                    self.settled = start
                    break
                span, goes_on = piece
                found += self._join(self._judge(Sighting(heard, span)), goes_on)
                start = span.end + (int(sounding[span.end - fresh.start :].argmax()) if span.end < end else 0)
        self.heard = heard[self.settled - PATCH_PIECE - BEFORE :]
        return found

    def _judge(self, piece: Sighting) -> Match | None:
        span = piece.span
        if self.cutting.steady:
            return Match(span, self._steady_evidence(piece))
        if self.growing:
            return Match(span, self.matcher.evidence(self.model, _with_lead_up(piece)))
        if span.length < self.cutting.shortest or (surest := float(piece.around().activity.max())) <= SURE:
            return None
        return Match(span, self.matcher.evidence(self.model, piece, FAINT * (1 - surest)))

    def _steady_evidence(self, piece: Sighting) -> float:
        """Where the level has dropped, the sound may have ended, which the lead-up would hide."""
        levels = band_levels(piece.around())
        before, evidence = self.judged or (levels - np.inf, 0.0)
        if abs(levels - before).max() > UNCHANGED_DB:
            dropped = levels.max() < before.max() - UNCHANGED_DB
            evidence = self.matcher.evidence(self.model, piece if dropped else _with_lead_up(piece))
            self.judged = levels, evidence
        return evidence

    def _join(self, match: Match | None, goes_on: bool) -> list[Match]:
        """Consecutive pieces that all pass are one event, as sure as its surest piece."""
        earlier: Match | None = self.growing
        self.growing = None
        if earlier and match and match.evidence >= 0:
            match = Match(Span(earlier.span.start, match.span.end), max(earlier.evidence, match.evidence))
            earlier = None
        if match and goes_on and match.evidence >= 0:
            self.growing, match = match, None
        return [each for each in (earlier, match) if each]


def _with_lead_up(piece: Sighting) -> Sighting:
    """A short piece says little alone."""
    return Sighting(piece.heard, Span(piece.span.end - PATCH_PIECE, piece.span.end))
