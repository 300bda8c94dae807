"""From the detector's frames to events: peak picking and non-maximum suppression, as a stream."""

import numpy as np
from numpy.typing import NDArray

LOWEST_LOGIT = -6.0
OVERLAP = 0.5
"""Two candidates are one event if they share this much of the shorter."""
NEIGHBOURS = 48
"""How many candidates on either side may overlap one."""

Candidates = NDArray[np.float64]
"""Columns: the frame that proposed it, its onset and offset in frames, its logit, and any others."""
Spans = NDArray[np.float64] | tuple[float, float]
"""Onsets, and then offsets."""


def candidates(logits: np.ndarray, distances: np.ndarray) -> Candidates:
    """The local maxima, bar the first and last frame, in order. logits: (frame,). distances: (frame, 2)."""
    inner = logits[1:-1]
    peaks = 1 + np.flatnonzero((inner > LOWEST_LOGIT) & (inner > logits[:-2]) & (inner >= logits[2:]))
    onsets, offsets = peaks + 0.5 - distances[peaks, 0], peaks + 0.5 + distances[peaks, 1]
    return np.column_stack([peaks, onsets, offsets, logits[peaks]]).astype(np.float64)


class Suppression:
    """Keeps the candidates that no better one overlaps, however they are divided between calls.

    A better one counts only if it comes within `patience` frames. `Duplicates` deals with later ones.
    """

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self.held: list[Candidates] = []
        self.settled = 0
        """How many of those held are kept only because they may overlap later ones."""

    def feed(self, fresh: Candidates, known: float) -> Candidates:
        """The survivors that are settled now that every candidate before frame `known` has been given."""
        found = np.concatenate([*self.held, fresh])
        ready, kept = int(np.searchsorted(found[:, 0], known - self.patience)), np.ones(len(found), bool)
        for shift in range(1, min(NEIGHBOURS + 1, len(found)) if ready > self.settled else 0):
            early, late = found[:-shift].T, found[shift:].T
            same, worse = _same(early[1:3], late[1:3]), early[3] < late[3]
            kept[shift:] &= ~(same & ~worse)
            kept[:-shift] &= ~(same & worse & (late[0] <= early[0] + self.patience))
        kept[: self.settled] = kept[ready:] = False
        self.held, self.settled = [found[max(0, ready - NEIGHBOURS) :]], min(ready, NEIGHBOURS)
        return found[kept]


class Duplicates:
    """Recognises an event that was reported before its better candidate came.

    It goes by final scores, which the rescorer may have moved across a half.
    """

    def __init__(self) -> None:
        self.reported = -np.inf, 0.0

    def is_new(self, onset: float, offset: float, score: float) -> bool:
        """Call it for each event in order. One that is likelier than not stands for those that overlap it."""
        if _same(self.reported, (onset, offset)):
            return False
        if score > 0.5:
            self.reported = onset, offset
        return True


def _same(first: Spans, second: Spans) -> np.ndarray:
    shared = np.minimum(first[1], second[1]) - np.maximum(first[0], second[0])
    return shared > OVERLAP * np.minimum(first[1] - first[0], second[1] - second[0])
