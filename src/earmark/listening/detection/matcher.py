"""What a method of detection provides, once it has learnt a sound."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from earmark.listening.detection.example import Example
from earmark.listening.detection.peaks import Candidates
from earmark.listening.runtime.blocks import AHEAD, Band, Block
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats


class Span(NamedTuple):
    """The end is excluded."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start


class Geometry(NamedTuple):
    step: int
    """Samples in a frame."""
    behind: int
    ahead: int
    """Frames on either side that a candidate depends on."""
    patience: int
    """Frames for which a candidate waits for a better one."""
    lead: int
    tail: int
    """Frames of silence before the recording's start, and after its end."""
    lookahead: int = AHEAD
    """Samples after a frame that its features depend on."""


class Matcher(Protocol):
    """Frequencies are as if the rate were 16 kHz. Neither step of a search keeps any state."""

    @property
    def geometry(self) -> Geometry: ...

    @property
    def band(self) -> Band:
        """Where the sound lies."""
        ...

    def features(self, block: Block, frames: range) -> Floats:
        """(frame, feature)"""
        ...

    def candidates(self, features: Floats) -> Candidates:
        """In frames from the first of these."""
        ...

    def rescore(self, features: Floats, candidate: Sequence[float]) -> float:
        """The final logit of a candidate that suppression has kept."""
        ...

    def arrays(self) -> dict[str, np.ndarray]:
        """All that it has learnt, for a detector file."""
        ...


class Method(Protocol):
    """A module with these three functions. `limits` is the band outside which sound is to be ignored."""

    def locate(
        self, model: Model, recordings: Sequence[Floats], marked: Sequence[Example], limits: Band
    ) -> list[Span]:
        """The samples that hold the sound, in each unmarked recording."""
        ...

    def learn(
        self,
        model: Model,
        examples: Sequence[Example],
        negatives: Sequence[Example],
        limits: Band,
        left_out: Sequence[Example] = (),
    ) -> tuple[Matcher, list[bool]]:
        """Also says which examples are unlike the rest. `left_out` are neither examples nor their context."""
        ...

    def restore(self, model: Model, arrays: Mapping[str, np.ndarray]) -> Matcher:
        """Raises KeyError or ValueError where the arrays are not what `Matcher.arrays` gave."""
        ...
