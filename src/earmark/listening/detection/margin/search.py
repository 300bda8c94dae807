"""Slide the classifier along a recording of any length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.listening.audio.mel import BANDS, HOP
from earmark.listening.detection.margin.classifier import Classifier
from earmark.listening.detection.margin.network import Network
from earmark.listening.detection.matcher import Geometry
from earmark.listening.detection.peaks import Candidates
from earmark.listening.runtime.blocks import Band, Block, in_band
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.timing import PATCH, SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats

AT_ONCE = 32
"""Patches in one call of the semantic network."""
LEAD = 2
"""Embedding frames of silence on each side of a recording, so that a sound at its very edge is found."""


def patch_frames(model: Model, mel: Floats) -> Floats:
    """Embed every whole patch of (frame, band) on its own, so that no frame depends on distant audio."""
    patches = sliding_window_view(mel, (PATCH, BANDS))[::SEMANTIC_HOP, 0]
    batches = np.split(patches, range(AT_ONCE, len(patches), AT_ONCE))
    return np.concatenate([model.patch_features(batch.copy()) for batch in batches])


@dataclass(frozen=True)
class MarginMatcher:
    model: Model
    classifier: Classifier
    length: int
    """Of the sound, in mel frames."""
    band: Band

    @property
    def reach(self) -> int:
        """A match is the best of the windows this near to it."""
        return max(2, 3 * self.length // (4 * SEMANTIC_HOP))

    @property
    def geometry(self) -> Geometry:
        return Geometry(SEMANTIC_HOP * HOP, self.reach, self.reach + self.classifier.frames, 0, LEAD, LEAD)

    def features(self, block: Block, frames: range) -> Floats:
        mel = block.mel(frames.start * SEMANTIC_HOP - PATCH // 2, (len(frames) - 1) * SEMANTIC_HOP + PATCH)
        return patch_frames(self.model, mel * in_band(self.band))

    def candidates(self, features: Floats) -> Candidates:
        if len(features) < self.classifier.frames:
            return np.empty((0, 4))
        # Rounded, so that the last bits of a matrix product do not choose between equal windows.
        scores = self.classifier.scores(features[None])[0].round(4).astype(np.float64)
        around = sliding_window_view(np.pad(scores, self.reach, constant_values=-np.inf), 2 * self.reach + 1)
        peaks = np.flatnonzero(around.argmax(axis=1) == self.reach)
        # A parabola through each peak and its neighbours places it between frames.
        before, at, after = np.pad(scores, 1, "edge")[peaks + np.arange(3)[:, None]]
        shift = (after - before) / (2 * (2 * at - before - after)).clip(min=1e-9)
        middle, half = peaks + shift + (self.classifier.frames - 1) / 2, self.length / SEMANTIC_HOP / 2
        # The score is a half on the decision boundary, and never saturates.
        logits = np.sign(scores[peaks]) * np.log1p(4 * abs(scores[peaks]))
        return np.column_stack([peaks, middle - half, middle + half, logits])

    def rescore(self, features: Floats, candidate: Sequence[float]) -> float:
        return candidate[3]

    def arrays(self) -> dict[str, np.ndarray]:
        projection, *kernels, read_out = self.classifier.network.weights
        return {
            "centre": self.classifier.centre,
            "projection": projection,
            "kernels": np.stack(kernels),
            "read_out": read_out,
            "typical": np.array(self.classifier.typical),
            "length": np.array(self.length),
            "band": np.array(self.band),
        }


def restore(model: Model, arrays: Mapping[str, np.ndarray]) -> MarginMatcher:
    network = Network([arrays["projection"], *arrays["kernels"], arrays["read_out"]])
    classifier = Classifier(arrays["centre"], network, float(arrays["typical"]))
    if classifier.typical <= 0 or not 0 < int(arrays["length"]) <= network.frames * SEMANTIC_HOP:
        raise ValueError("not a classifier")
    classifier.best(classifier.centre[None, None])  # Raises ValueError unless the shapes fit together.
    low, high = arrays["band"].tolist()
    return MarginMatcher(model, classifier, int(arrays["length"]), (low, high))
