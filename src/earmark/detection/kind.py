"""Finds a kind of sound whose instances differ: any cough, any dog, any vacuum cleaner.

The fine network proposes each stretch of foreground, and the semantic network says how like the examples
it is. A steady sound is no foreground, so for one of those every second of the recording is proposed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from earmark.detection.activity import runs
from earmark.detection.correction import Correction, from_arrays, to_arrays
from earmark.detection.likeness import AFTER, BEFORE, direction
from earmark.detection.matcher import Levels, Match, Sighting, Span
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Floats, Model
from earmark.runtime.timing import PATCH, STRIDE

ACTIVE, SURE = 0.4, 0.6
"""A stretch's activity stays above the first, and somewhere passes the second."""
PAUSE = 10
"""Steps of quiet that do not end a stretch."""
STEADY_PIECE = PATCH // STRIDE - BEFORE - AFTER


@dataclass(frozen=True)
class KindMatcher:
    name: ClassVar[str] = "kind"

    prototype: Floats
    levels: Levels
    shortest: int
    piece: int
    """In steps: shorter stretches are passed over, and longer ones are judged a piece at a time."""
    steady: bool
    correction: Correction | None = None

    def search(self, model: Model) -> "KindSearch":
        return KindSearch(self, model)

    def evidence(self, direction: Floats) -> float:
        plain = self.levels.evidence(float(direction @ self.prototype))
        return plain + (float(self.correction(direction[None, None])[0]) if self.correction else 0)

    def arrays(self) -> dict[str, np.ndarray]:
        lengths = np.array([self.shortest, self.piece, self.steady])
        own = {"prototype": self.prototype, "levels": np.array(self.levels), "lengths": lengths}
        return own | to_arrays(self.correction)

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        shortest, piece, steady = map(int, arrays["lengths"])
        if arrays["prototype"].ndim != 1 or piece < 1:
            raise ValueError("not a prototype")
        levels = Levels(*arrays["levels"].tolist())
        return cls(arrays["prototype"], levels, shortest, piece, bool(steady), from_arrays(arrays))


class KindSearch:
    def __init__(self, matcher: KindMatcher, model: Model) -> None:
        self.matcher, self.model = matcher, model
        self.heard: Heard | None = None
        self.settled = 0
        self.growing: Match | None = None
        """A detection whose last piece was cut for length, and which the next piece may prolong."""

    def feed(self, block: Heard, last: bool) -> list[Match]:
        heard = block if self.heard is None else self.heard + block
        found: list[Match] = []
        for span, cut in self._pieces(heard, last):
            found += self._join(self._judge(Sighting(heard, span)), cut)
        if self.growing and (last or self.settled > self.growing.span.end + PAUSE):
            found += self._join(None, cut=False)
        self.heard = heard[self.settled - BEFORE :]
        return found

    def _pieces(self, heard: Heard, last: bool) -> list[tuple[Span, bool]]:
        """Each piece that can no longer change, and whether its stretch goes on after it."""
        fresh, piece = heard[self.settled :], self.matcher.piece
        sounding = fresh.mel[::STRIDE].max(axis=1) > 0 if self.matcher.steady else fresh.activity > ACTIVE
        pieces, waiting = [], None
        for start, end in runs(sounding, fresh.start, PAUSE):
            while end > start + piece + AFTER:
                pieces.append((Span(start, start + piece), True))
                start += piece + int(sounding[start + piece - fresh.start :].argmax())
            if last or heard.end > end + PAUSE:
                pieces.append((Span(start, end), False))
            else:
                waiting = start
        self.settled = heard.end if waiting is None else waiting
        return pieces

    def _judge(self, sighting: Sighting) -> Match | None:
        matcher = self.matcher
        if sighting.span.length < matcher.shortest or not (
            matcher.steady or sighting.around().activity.max() > SURE
        ):
            return None
        return Match(sighting.span, matcher.evidence(direction(self.model, sighting)))

    def _join(self, match: Match | None, cut: bool) -> list[Match]:
        """Consecutive pieces that all pass the threshold are one event, as sure as its surest piece."""
        earlier: Match | None = self.growing
        self.growing = None
        if earlier and match and match.evidence >= 0 and match.span.start <= earlier.span.end + PAUSE:
            match = Match(Span(earlier.span.start, match.span.end), max(earlier.evidence, match.evidence))
            earlier = None
        if match and cut and match.evidence >= 0:
            self.growing, match = match, None
        return [each for each in (earlier, match) if each]
