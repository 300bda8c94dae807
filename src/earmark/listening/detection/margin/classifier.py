"""Trains a binary classifier of windows from curated examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.listening.detection.margin import augmentation
from earmark.listening.detection.margin.augmentation import CONTEXT, SHIFTS
from earmark.listening.detection.margin.frames import Deform, Embed
from earmark.listening.detection.margin.loss import fit
from earmark.listening.detection.margin.network import Network
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.timing import SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats, unit

WINDOWS = 96
"""Training windows drawn for each augmentation."""
CONVOLUTIONS = 2
"""Dilated convolutions in the classifier."""
MOST_SHIFTED = 48
"""The most windows to embed, over all examples and time shifts. Many examples each get fewer shifts."""
MOST_EDITED = 3
"""Examples from which edited copies are made."""
FEWEST_ORDERED = 3
"""A window of fewer frames has no order to learn."""


class Edits(NamedTuple):
    """Windows of examples that were edited before they were embedded. Both (window, frame, dim)."""

    repeated: Floats
    """Positives, so that the classifier does not require silence around the sound."""
    reordered: Floats
    """Negatives, so that it requires the order of the sound's parts."""


class Parts(NamedTuple):
    """The parts of the method that an ablation can take away."""

    time_shift: bool = True
    delta_encoder: bool = True
    masking: bool = True
    shuffling: bool = True
    convolutions: bool = True
    large_margin: bool = True


ALL_PARTS = Parts()


@dataclass(frozen=True)
class Classifier:
    centre: Floats
    network: Network
    typical: float
    """The median logit of the positives that it learnt from."""

    @property
    def frames(self) -> int:
        return self.network.frames

    def scores(self, frames: Floats) -> Floats:
        """Logits, scaled so that a typical positive scores 1: (clip, frame, dim) -> (clip, window)."""
        projected = self.network.project(unit(frames) - self.centre)
        windows = sliding_window_view(projected, self.frames, axis=1).mT
        return self.network.logits(np.concatenate(windows)).reshape(len(frames), -1) / self.typical

    def best(self, frames: Floats) -> Floats:
        """Each clip's highest score. A clip shorter than the window is padded with its edge frames."""
        lacking = (max(0, self.frames - frames.shape[1]) + 1) // 2
        return self.scores(np.pad(frames, [(0, 0), (lacking, lacking), (0, 0)], "edge")).max(axis=1)


def embed_windows(
    mels: Sequence[Floats], spans: Sequence[Span], embed: Embed, frames: int | None = None
) -> Floats:
    """Each example's window at each shift, in context: (example, shift, frame, dim)."""
    frames = frames or augmentation.window_frames(spans)
    shifts = SHIFTS[: max(1, MOST_SHIFTED // len(mels))]
    pairs = zip(mels, spans, strict=True)
    return np.stack([augmentation.time_shifted(mel, span, frames, shifts, embed) for mel, span in pairs])


def embed_edits(mels: Sequence[Floats], spans: Sequence[Span], embed: Embed) -> Edits | None:
    """None if the sound is too short to have an order."""
    frames, random = augmentation.window_frames(spans), np.random.default_rng(0)
    if frames < FEWEST_ORDERED:
        return None
    examples = [(mel, span) for mel, span in zip(mels, spans, strict=True) if span.length >= SEMANTIC_HOP]
    examples = examples[:MOST_EDITED]
    return Edits(
        np.concatenate([augmentation.repeated(*example, frames, embed) for example in examples]),
        np.concatenate([augmentation.reordered(*example, frames, embed, random) for example in examples]),
    )


def distinct(candidates: Floats, positives: Floats) -> Floats:
    """The candidates that lie further from the positives than any positive lies from its nearest neighbour.

    A steady or periodic sound is much the same in any order, and must not become its own negative.
    """
    flat, others = (unit(each.reshape(len(each), -1)) for each in (positives, candidates))
    nearest = (flat @ flat.T).max(axis=1, where=~np.eye(len(flat), dtype=bool), initial=-1)
    return candidates[(others @ flat.T).max(axis=1) < nearest.min()]


def learn(
    embedded: Floats,
    deform: Deform,
    others: Floats | None = None,
    parts: Parts = ALL_PARTS,
    edits: Edits | None = None,
) -> Classifier:
    """Train on the examples and on any known negatives (`others`), both as `embed_windows` returns them."""
    random = np.random.default_rng(0)
    embedded = np.concatenate(embedded if parts.time_shift else embedded[:, :1])
    positives = embedded[:, CONTEXT:-CONTEXT]
    surroundings = np.concatenate(embedded[:, [0, -1]])
    centre = (positives.mean(axis=(0, 1)) + surroundings.mean(axis=0)) / 2

    def some(windows: Floats) -> Floats:
        return windows[random.integers(len(windows), size=WINDOWS)]

    negatives = []
    if edits:
        positives = np.concatenate([positives, edits.repeated])
        if len(reordered := distinct(edits.reordered, positives)):
            negatives += [some(reordered), some(reordered)]
    if parts.delta_encoder:
        positives = np.concatenate([some(positives), augmentation.deformed(some(positives), deform, random)])
    shuffling = parts.shuffling and positives.shape[1] >= FEWEST_ORDERED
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
    return Classifier(
        centre, network, max(float(np.median(network.logits(network.project(positives)))), 1e-6)
    )
