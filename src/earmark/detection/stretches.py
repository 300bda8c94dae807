"""Where one instance of a kind of sound ends: at a pause, at a fresh onset, or when it has run too long."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.detection.direction import AFTER, BEFORE
from earmark.detection.matcher import Span
from earmark.runtime.hearing import Heard
from earmark.runtime.timing import PATCH, STRIDE
from earmark.runtime.vectors import Floats

RISE = 5
"""Steps that an onset may take."""
SHALLOWEST_DB, SPARE_DB = 6.0, 3.0
"""The least dip that parts two instances, and by how much it must pass the deepest within an example."""
WHOLE = 0.7
"""An instance is not cut before this share of the longest example's length."""
PATCH_PIECE = PATCH // STRIDE - BEFORE - AFTER
SHORTEST_PIECE, LONGEST_PIECE = 100, 250
FOLLOWING_PIECE = 14
"""An event that outlasts its piece is followed in these, so that a live stream soon reports its end."""


class Cutting(NamedTuple):
    """All in steps but `dip_db`."""

    shortest: int
    """A shorter stretch is passed over."""
    whole: int
    piece: int
    """A longer stretch is judged a piece at a time."""
    dip_db: int
    steady: bool

    @classmethod
    def learn(cls, examples: Sequence[Heard], steady: bool) -> Self:
        lengths = [len(each.steps) for each in examples]
        piece = PATCH_PIECE if steady else int(np.clip(2 * max(lengths), SHORTEST_PIECE, LONGEST_PIECE))
        whole = piece if steady else max(RISE, round(WHOLE * max(lengths)))
        deepest = float(np.quantile([dips(each).max(initial=0) for each in examples], 0.9))
        return cls(
            min(5, min(lengths) // 2), whole, piece, round(max(SHALLOWEST_DB, deepest + SPARE_DB)), steady
        )

    def first_piece(self, stretch: Heard, closed: bool, following: bool) -> tuple[Span, bool] | None:
        """And whether the same instance may go on after it. None until enough has been heard to tell."""
        limit = stretch.start + (FOLLOWING_PIECE if following else self.piece)
        depths = dips(stretch[: limit + RISE])[self.whole :]
        if len(onsets := np.flatnonzero(depths >= self.dip_db)):
            return Span(stretch.start, stretch.start + self.whole + int(onsets[0])), False
        if stretch.end >= limit + RISE:
            return Span(stretch.start, limit), True
        return (Span(stretch.start, stretch.end), False) if closed else None


def dips(sound: Heard) -> Floats:
    """How many decibels each step lies below both the loudest before it and the loudest just after it.

    It is zero where the level still falls. The last RISE steps are left out.
    """
    if len(sound.steps) <= RISE:
        return np.zeros(0, np.float32)
    levels = 10 * np.log10(np.square(sound.mel).reshape(len(sound.steps), -1).sum(axis=1) + 1e-20)
    now, after = levels[:-RISE], sliding_window_view(levels[1:], RISE)
    return (np.minimum(np.maximum.accumulate(now), after.max(axis=1)) - now) * (now <= after.min(axis=1))
