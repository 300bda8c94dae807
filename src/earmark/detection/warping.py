"""Subsequence dynamic time warping, vectorised over the recording.

Each row of a template takes the next step of the recording, or skips one, or shares one with the row
before, so a match lasts from half to twice the template. No cell depends on its own row, which lets
numpy fill a row at a time. A cell is one integer, the path's score above the low bits and its net
stretch within them, so a single `maximum` chooses the path and carries its length.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from earmark.runtime.model import Floats

STRETCH_BITS = 12
UNSTRETCHED = 1 << (STRETCH_BITS - 1)
MOST_ROWS = UNSTRETCHED - 1
ONE = 1 << 16
"""A score of one."""
UNREACHED = -4 * ONE << STRETCH_BITS
PENALTY = 0.75
"""What a skip or a share costs, in rows' worth of a perfect match."""

Cells = NDArray[np.int32]


def score_of(cells: Cells) -> Floats:
    return (cells >> STRETCH_BITS).astype(np.float32) / np.float32(ONE)


def stretch_of(cells: Cells) -> Cells:
    """How many more steps than rows a path has taken."""
    return (cells & (2 * UNSTRETCHED - 1)) - UNSTRETCHED


@dataclass(frozen=True)
class Paths:
    cells: Cells
    """The best path into each (row, step)."""
    gains: Cells
    cost: int

    @property
    def scores(self) -> Floats:
        """Of the best whole match that ends at each step. It is below -1 where none fits."""
        return score_of(self.cells[-1])

    def start(self, step: int) -> int:
        """Where the match that ends at `step` began."""
        return step + 1 - len(self.cells) - int(stretch_of(self.cells[-1, step]))

    def trace(self, step: int) -> NDArray[np.intp]:
        """The step that each row takes in the match that ends at `step`."""
        cell, gain = self.cells.item, self.gains.item
        row, taken = len(self.cells) - 1, [0] * len(self.cells)
        while row >= 0:
            taken[row] = step = max(step, 0)
            came = cell(row, step) - gain(row, step)
            if row == 0 or step == 0 or came == cell(row - 1, step - 1):
                row, step = row - 1, step - 1
            elif step > 1 and came == cell(row - 1, step - 2) - self.cost + 1:
                row, step = row - 1, step - 2
            else:
                taken[row - 1] = step
                row, step = row - 2, step - 1
        return np.array(taken)

    def along(self, step: int) -> Floats:
        """What each row gained in the match that ends at `step`."""
        return score_of(self.gains[np.arange(len(self.gains)), self.trace(step)])


def warp(template: Floats, steps: Floats) -> Paths:
    """template: (row, dimension), the rows' lengths summing to one at most. steps: unit (step, dimension)."""
    gains = ((template * ONE) @ steps.T).astype(np.int32)
    gains <<= STRETCH_BITS
    cost = round(PENALTY * ONE / len(template)) << STRETCH_BITS
    cells, shared = np.empty_like(gains), np.empty(len(steps), np.int32)
    before = np.full(len(steps), UNSTRETCHED, np.int32)
    cells[0] = gains[0] + UNSTRETCHED
    cells[1:, :2] = UNREACHED
    for row in range(1, len(template)):
        last, best = cells[row - 1], cells[row]
        np.subtract(last[:-2], cost - 1, out=best[2:])
        np.maximum(best[1:], last[:-1], out=best[1:])
        np.add(before[:-1], gains[row - 1, 1:], out=shared[1:])
        shared[1:] -= cost + 1
        np.maximum(best[1:], shared[1:], out=best[1:])
        best += gains[row]
        before = last
    return Paths(cells, gains, cost)
