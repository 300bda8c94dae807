"""From curated examples to a classifier of windows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.detection.margin import augmentation
from earmark.detection.margin.augmentation import CONTEXT, SHIFTS
from earmark.detection.margin.frames import Deform, Embed
from earmark.detection.margin.loss import fit
from earmark.detection.margin.network import Network
from earmark.detection.matcher import Span
from earmark.runtime.vectors import Floats, unit

WINDOWS = 96
"""How many are made by each augmentation."""
CONVOLUTIONS = 2
MOST_HEARINGS = 48
"""With many examples, each is heard at fewer shifts."""


class Parts(NamedTuple):
    """The parts of the method that an ablation can take away."""

    time_shift: bool = True
    delta_encoder: bool = True
    masking: bool = True
    shuffling: bool = True
    convolutions: bool = True
    large_margin: bool = True


WHOLE = Parts()


@dataclass(frozen=True)
class Classifier:
    centre: Floats
    network: Network
    typical: float
    """The median logit of the positives that it learnt from."""

    @property
    def frames(self) -> int:
        return self.network.frames

    def evidence(self, frames: Floats) -> Floats:
        """0 on the decision boundary and 1 for a typical positive: (clip, frame, dim) -> (clip, window)."""
        projected = self.network.project(unit(frames) - self.centre)
        windows = sliding_window_view(projected, self.frames, axis=1).mT
        return self.network.judge(np.concatenate(windows)).reshape(len(frames), -1) / self.typical

    def best(self, frames: Floats) -> Floats:
        """Each clip's strongest evidence. One shorter than the window is drawn out at its ends."""
        lacking = (max(0, self.frames - frames.shape[1]) + 1) // 2
        return self.evidence(np.pad(frames, [(0, 0), (lacking, lacking), (0, 0)], "edge")).max(axis=1)


def hear(mels: Sequence[Floats], spans: Sequence[Span], embed: Embed, frames: int | None = None) -> Floats:
    """Each example's window at each shift, in context: (example, shift, frame, dim)."""
    frames = frames or augmentation.window_frames(spans)
    shifts = SHIFTS[: max(1, MOST_HEARINGS // len(mels))]
    pairs = zip(mels, spans, strict=True)
    return np.stack([augmentation.time_shifted(mel, span, frames, shifts, embed) for mel, span in pairs])


def learn(heard: Floats, deform: Deform, others: Floats | None = None, parts: Parts = WHOLE) -> Classifier:
    """From the examples, and from any sounds known to be something else, both as `hear` gives them."""
    random = np.random.default_rng(0)
    heard = np.concatenate(heard if parts.time_shift else heard[:, :1])
    positives = heard[:, CONTEXT:-CONTEXT]
    surroundings = np.concatenate(heard[:, [0, -1]])
    centre = (positives.mean(axis=(0, 1)) + surroundings.mean(axis=0)) / 2

    def some(windows: Floats) -> Floats:
        return windows[random.integers(len(windows), size=WINDOWS)]

    if parts.delta_encoder:
        positives = np.concatenate([some(positives), augmentation.deformed(some(positives), deform, random)])
    negatives = []
    shuffling = parts.shuffling and positives.shape[1] > 2
    if parts.masking or not shuffling:  # Masking is all that a window too short to shuffle has.
        negatives.append(augmentation.masked(some(positives), centre[None], random))
        negatives.append(augmentation.masked(some(positives), surroundings, random))
    if shuffling:
        negatives.append(augmentation.shuffled(some(positives), random))
    if others is not None:
        negatives.append(some(np.concatenate(others)[:, CONTEXT:-CONTEXT]))

    positives = positives - centre
    network = Network.start(positives, CONVOLUTIONS * parts.convolutions, random)
    fit(network, positives, np.concatenate(negatives) - centre, random, parts.large_margin)
    return Classifier(centre, network, max(float(np.median(network.judge(network.project(positives)))), 1e-6))
