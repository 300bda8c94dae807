"""A learnt sound."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.mel import RATE
from earmark.listening.audio.source import Audio
from earmark.listening.detection import storage
from earmark.listening.detection.band import limits
from earmark.listening.detection.calibration import Calibration
from earmark.listening.detection.example import Example
from earmark.listening.detection.matcher import Matcher
from earmark.listening.detection.methods import code_version, method_named
from earmark.listening.detection.scan import Stream, scan
from earmark.listening.detection.verdict import Verdict, verdict_on
from earmark.listening.labels.event import Event
from earmark.listening.runtime.blocks import Band
from earmark.listening.runtime.model import DEFAULT_VARIABLE, Model, ModelSource

THRESHOLD = 0.5
"""For a detector that has not been calibrated."""
PASSED = 0.47
"""The share of a recording's rate up to which its frequencies are intact."""
NARROW = 0.85
"""A recording that passes less than this share of the top of a sound's band lacks part of the sound."""


@dataclass(frozen=True, eq=False)
class Detector:
    """A learnt sound: `detect` and `stream` find it, and `save` and `load` keep it in a .earmark file."""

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
    group: str = ""
    """The same for detectors that were enrolled together, which compete for a sound."""
    calibration: Calibration | None = None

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
    def load(cls, path: str | Path, model: ModelSource = None) -> Self:
        """Under any model but the one it was enrolled with, it warns, and learns again from its audio."""
        if not isinstance(path, str | PathLike):
            raise EarmarkError(f"a detector file must be given by its path, not {type(path).__name__}")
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
                return cls(*kept, method.restore(networks, stored.learnt), stored.group, stored.calibration)
        except (EarmarkError, LookupError, ValueError, TypeError) as error:
            raise EarmarkError(f"{path}: damaged, or made with a method that this earmark lacks") from error
        if swapped := stored.model != networks.version:
            lost = " and without its calibrated threshold" if stored.calibration else ""
            message = f"{path}: {other_model(stored, networks)}, so it runs with other scores{lost}"
            warnings.warn(f"{message}; {model_advice(stored, networks)}", EarmarkWarning, stacklevel=2)
        return replace(
            cls.learn(*kept), group=stored.group, calibration=None if swapped else stored.calibration
        )

    @property
    def threshold(self) -> float:
        """The lowest score that it reports, unless it is given another."""
        return self.calibration.threshold if self.calibration else THRESHOLD

    @cached_property
    def verdict(self) -> Verdict:
        """How it does on the examples and negatives when they are left out, and on stock speech and noise."""
        return verdict_on(self)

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
        learnt = self.model.version, code_version(), self.matcher.arrays(), self.model.name
        storage.write(storage.Stored(*kept, *learnt, self.group, self.calibration), Path(path))

    def detect(
        self,
        audio: Audio,
        *,
        threshold: float | None = None,
        channel: int | None = None,
        rate: int | None = None,
    ) -> list[Event]:
        """The events in a file, or in an array of samples at `rate`, in order of onset."""
        return scan([self], audio, threshold=threshold, channel=channel, rate=rate)

    def stream(self, rate: int, *, threshold: float | None = None, channel: int | None = None) -> Stream:
        """For audio at `rate` that arrives in chunks: `feed` gives the events, and `close` the last."""
        return Stream([self], rate, threshold=threshold, channel=channel)


def other_model(stored: storage.Stored, model: Model) -> str:
    own = f"{stored.model_name} ({stored.model})" if stored.model_name else stored.model
    return f"was enrolled with the model {own}, not {model.name} ({model.version})"


def model_advice(stored: storage.Stored, model: Model) -> str:
    """A name that now stands for another model, as `packaged` does after an upgrade, is no way back."""
    can_go_back = stored.model_name not in ("", model.name)
    back = f"choose its own with --model or {DEFAULT_VARIABLE}, or " if can_go_back else ""
    return f"{back}adopt this one with `earmark enroll OLD.earmark -o NEW.earmark`"
