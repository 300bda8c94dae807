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


def candidates(logits: np.ndarray, distances: np.ndarray) -> Candidates:
    """The local maxima, bar the first and last frame, in order. logits: (frame,). distances: (frame, 2)."""
    inner = logits[1:-1]
    peaks = 1 + np.flatnonzero((inner > LOWEST_LOGIT) & (inner > logits[:-2]) & (inner >= logits[2:]))
    onsets, offsets = peaks + 0.5 - distances[peaks, 0], peaks + 0.5 + distances[peaks, 1]
    return np.column_stack([peaks, onsets, offsets, logits[peaks]]).astype(np.float64)


class Suppression:
    """Keeps the candidates that no better one overlaps, however they are divided between calls.

    A better one counts only if it comes within `patience` frames. If it comes later, and the first was
    likelier than not, the first has been reported and stands for both.
    """

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self.held: list[Candidates] = []
        self.settled = 0
        """How many of those held are kept only because they may overlap later ones."""
        self.reported = np.full(3, -1e9)

    def feed(self, fresh: Candidates, known: float) -> Candidates:
        """The survivors that are settled now that every candidate before frame `known` has been given."""
        found = np.concatenate([*self.held, fresh])
        ready, kept = int(np.searchsorted(found[:, 0], known - self.patience)), np.ones(len(found), bool)
        for shift in range(1, min(NEIGHBOURS + 1, len(found)) if ready > self.settled else 0):
            early, late = found[:-shift].T, found[shift:].T
            same, worse = _same(early, late), early[3] < late[3]
            kept[shift:] &= ~(same & ~worse)
            kept[:-shift] &= ~(same & worse & (late[0] <= early[0] + self.patience))
        kept[: self.settled] = kept[ready:] = False
        for index in np.flatnonzero(kept & (found[:, 3] > 0)):
            if _same(self.reported, found[index]):
                kept[index] = False
            else:
                self.reported = found[index]
        self.held, self.settled = [found[max(0, ready - NEIGHBOURS) :]], min(ready, NEIGHBOURS)
        return found[kept]


def _same(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    shared = np.minimum(first[2], second[2]) - np.maximum(first[1], second[1])
    return shared > OVERLAP * np.minimum(first[2] - first[1], second[2] - second[1])
