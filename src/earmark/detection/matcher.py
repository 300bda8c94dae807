"""What every way of finding a sound provides."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np

from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model


class Span(NamedTuple):
    """In steps of the fine network, unless said otherwise. The end is excluded."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Sighting(NamedTuple):
    """A sound, or a sound known to be something else, amid what was heard around it."""

    heard: Heard
    span: Span

    def around(self, before: int = 0, after: int = 0) -> Heard:
        return self.heard[self.span.start - before : self.span.end + after]


class Levels(NamedTuple):
    """The scale on which a likeness becomes evidence."""

    threshold: float
    typical: float
    """Of one example to the others."""

    @property
    def unit(self) -> float:
        return max(self.typical - self.threshold, 0.1)

    def evidence(self, likeness: float) -> float:
        return (likeness - self.threshold) / self.unit


class Match(NamedTuple):
    span: Span
    evidence: float
    """0 at the threshold, and about 1 for a sound as like the examples as they are like each other."""

    @property
    def score(self) -> float:
        """From 0 to 1, with the threshold at a half. It never saturates, so it keeps the ranking."""
        return 0.5 + self.evidence / (1 + 2 * abs(self.evidence))


class Search(Protocol):
    """One pass over one recording. Its matches do not depend on how the recording is cut into blocks."""

    def feed(self, block: Heard, last: bool) -> list[Match]:
        """The matches that this block settles, in order."""
        ...


class Matcher(Protocol):
    name: ClassVar[str]

    def search(self, model: Model) -> Search: ...

    def arrays(self) -> dict[str, np.ndarray]:
        """All that it has learnt, for a detector file."""
        ...

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises KeyError or ValueError where the arrays are not what `arrays` gave."""
        ...
