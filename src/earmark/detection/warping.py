"""Subsequence dynamic time warping, vectorised over the recording.

Neighbouring rows of a template say much the same, so only every few are warped: its *joints*. From one
joint to the next, a path takes as many steps as there are rows between them, or pays to take a few more or
fewer. No cell depends on its own joint, which lets numpy fill a joint at a time.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from earmark.runtime.vectors import Floats

JOINTS, WIDEST = 48, 8
"""A template keeps about so many joints, but has one at least every so many rows."""
PENALTY = 0.75
"""What a step too many or too few costs, in rows' worth of a perfect match."""
UNREACHED = -4.0

Steps = NDArray[np.intp]


def spacing_of(rows: int) -> int:
    return min(WIDEST, -(-rows // JOINTS))


def leeway_of(spacing: int) -> int:
    """The most steps by which a move may differ from the spacing: a quarter of it, or more."""
    return -(-spacing // 4)


def joints_of(rows: int) -> Steps:
    """The last row is always one."""
    return np.arange((rows - 1) % spacing_of(rows), rows, spacing_of(rows))


def longest_match(rows: int) -> int:
    spacing = spacing_of(rows)
    return rows + rows // spacing * leeway_of(spacing)


@dataclass(frozen=True)
class Paths:
    cells: Floats
    """The score of the best path into each (joint, step)."""
    joints: Steps
    """The template's row at each joint."""
    shares: Floats
    """The score of a perfect path up to each joint."""

    @property
    def scores(self) -> Floats:
        """Of the best whole match that ends at each step. It is below -1 where none fits."""
        return self.cells[-1]

    def best(self) -> Steps:
        """The step that each row takes in the best match."""
        return self.trace(self.scores.argmax(0, keepdims=True))[0]

    def trace(self, ends: Steps) -> Steps:
        """The step that each row takes in the matches that end at these steps: (match, row)."""
        rows = self.joints[-1] + 1
        spacing = spacing_of(rows)
        slips = np.array(sorted(range(-leeway_of(spacing), leeway_of(spacing) + 1), key=abs))
        moves, costs = spacing + slips, abs(slips) * np.float32(PENALTY / rows)
        taken = [ends]
        for cells in self.cells[-2::-1]:
            came = cells.take(taken[-1][:, None] - moves, mode="clip") - costs
            taken.append(taken[-1] - moves[came.argmax(axis=1)])
        lags = np.stack(taken[::-1], axis=1) - self.joints
        nearest = ((np.arange(rows) - self.joints[0] + spacing // 2) // spacing).clip(0)
        return (np.arange(rows) + lags[:, nearest]).clip(0, ends[:, None])


def warp(template: Floats, steps: Floats) -> Paths:
    """template: (row, dimension), the rows' lengths summing to one at most. steps: unit (step, dimension)."""
    spacing, lengths = spacing_of(len(template)), np.linalg.norm(template, axis=1)
    joints = joints_of(len(template))
    scale = lengths.sum() / max(lengths[joints].sum(), np.float32(1e-9))
    leeway, cost = leeway_of(spacing), np.float32(PENALTY / len(template))
    cells = (template[joints] * scale) @ steps.T
    earlier = np.full(spacing + leeway + len(steps), UNREACHED, np.float32)
    moved = [earlier[leeway - slip :][: len(steps)] for slip in range(-leeway, leeway + 1)]
    best = np.empty(len(steps), np.float32)
    for before, joint in pairwise(cells):
        earlier[spacing + leeway :] = before
        np.maximum(moved[0], moved[-1], out=best)
        for slip in range(leeway - 1, -1, -1):  # Each round brings the further moves one slip dearer.
            best -= cost
            np.maximum(best, moved[leeway + slip], out=best)
            if slip:
                np.maximum(best, moved[leeway - slip], out=best)
        joint += best
    return Paths(cells, joints, lengths[joints].cumsum() * scale)
