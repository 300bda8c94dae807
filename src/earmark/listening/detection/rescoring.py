"""The second stage: an event's score, from its logit and from the semantic embedding of its audio.

The semantic network knows kinds of sound far better than the frame embedding, but is too costly to run
everywhere. It runs on likely events alone, and only where `models/rescorer.py` gives it weight.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE, centred_frames
from earmark.listening.detection.example import Example
from earmark.listening.runtime.blocks import Band, in_band
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats

EMBEDDED_STEPS = range(256, 2_049)
"""The frame lengths whose events may be embedded: those of sounds from about 0.25 to 5 s."""
LOWEST_EMBEDDED = -3.0
"""An event with a lower logit is not embedded, and counts as having a cosine of 0."""
NEUTRAL_COSINE = 0.4
"""The cosine that leaves a score as it is. The intercept is fitted around it."""


def embed(model: Model, samples: Samples, passed: np.ndarray) -> Floats:
    """A sound's semantic embedding, of unit length. passed: which mel bands are kept."""
    return model.direction(centred_frames(samples) * passed)


@dataclass(frozen=True, eq=False)
class Rescoring:
    """The log-odds of an event are `slope * logit + intercept + weight * (cosine - NEUTRAL_COSINE)`."""

    slope: float
    intercept: float
    weight: float
    prototype: Floats
    """The mean of the examples' embeddings, if they have any weight."""

    @classmethod
    def learn(
        cls, model: Model, examples: Sequence[Example], logits: Floats, step: int, limits: Band
    ) -> Self:
        """logits: the detector's, for each example when it is left out."""
        lengths = np.array([(each.end - each.start) / RATE for each in examples], np.float32)
        embedded = np.array(step in EMBEDDED_STEPS, np.float32)
        slope, intercept, weight = model.run("rescore", logits=logits, lengths=lengths, embedded=embedded)[0]
        embeddings = [embed(model, each.samples, in_band(limits)) for each in examples] if weight else [[0.0]]
        return cls(float(slope), float(intercept), float(weight), np.mean(embeddings, axis=0))

    def calibrated(self, logits: np.ndarray) -> np.ndarray:
        """The first two terms."""
        return self.slope * logits + self.intercept

    def semantic(self, model: Model, calibrated: float, samples: Samples, limits: Band) -> float:
        """The last term, for an event with these samples."""
        likely = calibrated > self.slope * LOWEST_EMBEDDED + self.intercept and len(samples)
        cosine = float(embed(model, samples, in_band(limits)) @ self.prototype) if likely else 0
        return self.weight * (cosine - NEUTRAL_COSINE)
