"""A learnt sound."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self

from earmark.audio.source import Audio
from earmark.detection import storage
from earmark.detection.example import Example, survives
from earmark.detection.matcher import Matcher
from earmark.detection.methods import RECIPE, method_named
from earmark.detection.scan import scan
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.runtime.model import Model

NARROW = 0.8
"""Of a detector's rate."""


@dataclass(frozen=True, eq=False)
class Detector:
    name: str
    method: str
    rate: int
    """What recordings are resampled to. Above 16 kHz, the model hears them slowed down."""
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
        examples: Sequence[Example],
        negatives: Sequence[Example],
        model: Model,
    ) -> Self:
        """From curated examples. `enroll` is the way in for anything else."""
        sightings = ([each.sight(model) for each in group] for group in (examples, negatives))
        matcher, disagreeing = method_named(method).learn(model, *sightings)
        judged = [replace(each, disagrees=bool(odd)) for each, odd in zip(examples, disagreeing, strict=True)]
        return cls(name, method, rate, judged, negatives, model, matcher)

    @classmethod
    def load(cls, path: str | Path, model: Model | str | Path | None = None) -> Self:
        """Under any model but the one it was enrolled with, it learns again from the audio that it keeps."""
        stored, networks = storage.read(Path(path)), Model.load(model)
        kept = stored.name, stored.method, stored.rate, stored.examples, stored.negatives, networks
        try:
            matchers = {each.name: each for each in method_named(stored.method).matchers}
            if (stored.model, stored.recipe) == (networks.id, RECIPE):
                return cls(*kept, matchers[stored.matcher].restore(stored.learnt))
        except (EarmarkError, LookupError, ValueError, TypeError) as error:
            raise EarmarkError(f"{path}: damaged, or made with a method that this earmark lacks") from error
        return cls.learn(*kept)

    def matcher_for(self, native_rate: int) -> Matcher | None:
        """A recording at a low rate lacks the sound's upper part, so the sound is learnt again without it.

        None if too little of it would be left.
        """
        if native_rate >= NARROW * self.rate:
            return self.matcher
        if native_rate not in self._narrowed:
            examples = [each.through(native_rate, self.rate) for each in self.examples]
            negatives = [each.through(native_rate, self.rate) for each in self.negatives]
            heard = sum(map(partial(survives, self.model), self.examples, examples)) > len(examples) / 2
            taught = self.name, self.method, self.rate, examples, negatives, self.model
            self._narrowed[native_rate] = self.learn(*taught).matcher if heard else None
        return self._narrowed[native_rate]

    @cached_property
    def _narrowed(self) -> dict[int, Matcher | None]:
        return {}

    def save(self, path: str | Path) -> None:
        kept = self.name, self.method, self.rate, self.examples, self.negatives
        learnt = self.model.id, RECIPE, self.matcher.name, self.matcher.arrays()
        storage.write(storage.Stored(*kept, *learnt), Path(path))

    def detect(
        self, audio: Audio, *, threshold: float = 0.5, channel: int | None = None, rate: int | None = None
    ) -> list[Event]:
        """The events in a file, or in an array of samples at `rate`, in order of onset."""
        events = scan([self], audio, threshold=threshold, channel=channel, rate=rate)
        return sorted(events, key=lambda event: (event.onset, event.offset))
