"""Slide the classifier along a recording of any length."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.audio.mel import BANDS
from earmark.detection.margin.classifier import Classifier
from earmark.detection.margin.network import Network
from earmark.detection.matcher import Match, Span
from earmark.runtime import timing
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.timing import PATCH, SEMANTIC_HOP
from earmark.runtime.vectors import Floats

AT_ONCE = 32
LEAD = 2
"""Embedding frames of silence on each side of a recording, so that a sound at its very edge is found."""


def patch_frames(model: Model, mel: Floats) -> Floats:
    """Embed every whole patch of (frame, band) on its own, so that no frame depends on distant audio."""
    patches = sliding_window_view(mel, (PATCH, BANDS))[::SEMANTIC_HOP, 0]
    batches = np.split(patches, range(AT_ONCE, len(patches), AT_ONCE))
    return np.concatenate([model.patch_features(batch.copy()) for batch in batches])


@dataclass(frozen=True)
class MarginMatcher:
    name: ClassVar[str] = "margin"

    classifier: Classifier
    length: int
    """Of the sound, in mel frames."""

    def search(self, model: Model) -> "MarginSearch":
        return MarginSearch(self, model)

    def arrays(self) -> dict[str, np.ndarray]:
        projection, *kernels, read_out = self.classifier.network.weights
        return {
            "centre": self.classifier.centre,
            "projection": projection,
            "kernels": np.stack(kernels),
            "read_out": read_out,
            "typical": np.array(self.classifier.typical),
            "length": np.array(self.length),
        }

    @classmethod
    def restore(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        network = Network([arrays["projection"], *arrays["kernels"], arrays["read_out"]])
        classifier = Classifier(arrays["centre"], network, float(arrays["typical"]))
        if classifier.typical <= 0 or not 0 < int(arrays["length"]) <= network.frames * SEMANTIC_HOP:
            raise ValueError("not a classifier")
        classifier.best(classifier.centre[None, None])  # Raises ValueError unless the shapes fit together.
        return cls(classifier, int(arrays["length"]))


class MarginSearch:
    """Mel frames become embedding frames, those become evidence, and its peaks become matches.

    Each of the three buffers keeps only what its next results need, so the cuts between blocks never show.
    """

    def __init__(self, matcher: MarginMatcher, model: Model) -> None:
        self.matcher, self.model = matcher, model
        self.reach = max(2, 3 * matcher.length // (4 * SEMANTIC_HOP))
        """A match is the best of the windows this near to it."""
        self.silence = np.zeros((LEAD * SEMANTIC_HOP + PATCH // 2, BANDS), np.float32)
        self.mel = self.silence
        self.frames = np.empty((0, len(matcher.classifier.centre)), np.float32)
        self.evidence = np.full(self.reach, -np.inf)
        self.window = -LEAD
        """The embedding frame at which the next window to be settled starts."""

    def feed(self, block: Heard, last: bool) -> list[Match]:
        classifier = self.matcher.classifier
        self.mel = np.concatenate([self.mel, block.mel, *[self.silence] * last])
        if len(self.mel) >= PATCH:
            fresh = patch_frames(self.model, self.mel)
            self.mel = self.mel[len(fresh) * SEMANTIC_HOP :]
            self.frames = np.concatenate([self.frames, fresh])
        if len(self.frames) >= classifier.frames:
            # Rounded, so that the last bits of a matrix product do not choose between equal windows.
            fresh = classifier.evidence(self.frames[None])[0].round(4)
            self.frames, self.evidence = self.frames[len(fresh) :], np.concatenate([self.evidence, fresh])
        if last:
            self.evidence = np.pad(self.evidence, (0, self.reach), constant_values=-np.inf)
        if len(self.evidence) <= 2 * self.reach:
            return []
        around = sliding_window_view(self.evidence, 2 * self.reach + 1)
        peaks = np.flatnonzero(around.argmax(axis=1) == self.reach).tolist()
        found = [
            Match(self._span(self.window + peak, block.end), float(around[peak, self.reach]))
            for peak in peaks
        ]
        self.evidence, self.window = self.evidence[len(around) :], self.window + len(around)
        return [match for match in found if match.span.length > 0]

    def _span(self, window: int, end: int) -> Span:
        middle = SEMANTIC_HOP * (window + (self.matcher.classifier.frames - 1) / 2)
        onset, offset = (round((middle + side * self.matcher.length / 2) / timing.STRIDE) for side in (-1, 1))
        return Span(max(0, onset), min(end, offset))
