"""A learnt sound."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from earmark.audio.mel import RATE
from earmark.audio.source import Audio
from earmark.detection import storage
from earmark.detection.band import limits
from earmark.detection.example import Example
from earmark.detection.matcher import Matcher
from earmark.detection.methods import code_version, method_named
from earmark.detection.scan import scan
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.runtime.blocks import Band
from earmark.runtime.model import Model

PASSED = 0.47
"""The share of a recording's rate up to which its frequencies are intact."""
NARROW = 0.85
"""A recording that passes less than this share of the top of a sound's band lacks part of the sound."""


@dataclass(frozen=True, eq=False)
class Detector:
    name: str
    method: str
    rate: int
    """What recordings are resampled to. The networks take it as 16 kHz."""
    box: Band | None
    """The frequencies outside which sound is ignored, where the user gave them."""
    examples: Sequence[Example] = field(repr=False)
    negatives: Sequence[Example] = field(repr=False)
    model: Model = field(repr=False)
    matcher: Matcher = field(repr=False)

    @classmethod
    def learn(
        cls,
        name: str,
        method: str,
        rate: int,
        box: Band | None,
        examples: Sequence[Example],
        negatives: Sequence[Example],
        model: Model,
    ) -> Self:
        """From examples whose sound has been located. `enroll` is the way in for anything else."""
        matcher, disagreeing = method_named(method).learn(model, examples, negatives, limits(box, rate))
        judged = [replace(each, disagrees=odd) for each, odd in zip(examples, disagreeing, strict=True)]
        return cls(name, method, rate, box, judged, negatives, model, matcher)

    @classmethod
    def load(cls, path: str | Path, model: Model | str | Path | None = None) -> Self:
        """Under any model but the one it was enrolled with, it learns again from the audio that it keeps."""
        stored, networks = storage.read(Path(path)), Model.load(model)
        kept = (
            stored.name,
            stored.method,
            stored.rate,
            stored.box,
            stored.examples,
            stored.negatives,
            networks,
        )
        try:
            method = method_named(stored.method)
            if (stored.model, stored.recipe) == (networks.version, code_version()):
                return cls(*kept, method.restore(networks, stored.learnt))
        except (EarmarkError, LookupError, ValueError, TypeError) as error:
            raise EarmarkError(f"{path}: damaged, or made with a method that this earmark lacks") from error
        return cls.learn(*kept)

    def matcher_for(self, native_rate: int) -> Matcher | None:
        """A recording at a low rate lacks the sound's upper part, so the sound is learnt again without it.

        None if the whole sound lies above what the recording holds.
        """
        (low, high), top = self.matcher.band, PASSED * native_rate * RATE / self.rate
        if top >= NARROW * high:
            return self.matcher
        if top > low / NARROW and native_rate not in self._narrowed:
            below = limits(self.box, self.rate)[0], top
            learn = method_named(self.method).learn
            self._narrowed[native_rate] = learn(self.model, self.examples, self.negatives, below)[0]
        return self._narrowed.get(native_rate)

    @cached_property
    def _narrowed(self) -> dict[int, Matcher]:
        return {}

    def save(self, path: str | Path) -> None:
        kept = self.name, self.method, self.rate, self.box, self.examples, self.negatives
        storage.write(
            storage.Stored(*kept, self.model.version, code_version(), self.matcher.arrays()), Path(path)
        )

    def detect(
        self, audio: Audio, *, threshold: float = 0.5, channel: int | None = None, rate: int | None = None
    ) -> list[Event]:
        """The events in a file, or in an array of samples at `rate`, in order of onset."""
        events = scan([self], audio, threshold=threshold, channel=channel, rate=rate)
        return sorted(events, key=lambda event: (event.onset, event.offset))
