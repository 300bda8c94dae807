"""A recording of any length as blocks of the fine network's steps, in constant memory.

A step depends on a bounded stretch of audio, and each block is computed with that much on both sides,
so the steps are the same wherever the blocks are cut.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from earmark.audio.decode import Samples
from earmark.audio.mel import HOP, WINDOW, inner_frames
from earmark.runtime.model import Model
from earmark.runtime.threads import ahead, in_order
from earmark.runtime.timing import AHEAD, BEHIND, STRIDE
from earmark.runtime.vectors import Floats

BLOCK = 3_000
"""Steps in a block of a file: a minute."""
LIVE_BLOCK = 4
STEP_SAMPLES = STRIDE * HOP

Piece = tuple[Samples, int, int, int | None]
"""Samples from half a window before step `origin`, that step, and the `start` and `end` that they settle."""


@dataclass(frozen=True)
class Heard:
    """Consecutive steps of a recording. Slice it by steps counted from the recording's start."""

    start: int
    mel: Floats
    """(step * STRIDE, band)"""
    steps: Floats
    """(step, dimension)"""
    activity: Floats
    """(step,)"""

    @property
    def end(self) -> int:
        return self.start + len(self.steps)

    def __getitem__(self, span: slice) -> Self:
        first = min(max(0, (span.start or 0) - self.start), len(self.steps))
        last = len(self.steps) if span.stop is None else max(first, span.stop - self.start)
        mel = self.mel[first * STRIDE : last * STRIDE]
        return type(self)(self.start + first, mel, self.steps[first:last], self.activity[first:last])

    def __add__(self, later: Self) -> Self:
        parts = (self.mel, later.mel), (self.steps, later.steps), (self.activity, later.activity)
        return type(self)(self.start, *map(np.concatenate, parts))


def hear(model: Model, samples: Samples) -> Heard:
    """All of a short clip."""
    return next(listen(model, [samples], block=len(samples) + 1))[0]


def listen(model: Model, chunks: Iterable[Samples], block: int = BLOCK) -> Iterator[tuple[Heard, bool]]:
    """Blocks of at least `block` steps, and whether each is the last, which may be shorter.

    Those of a long file are worked out on all cores, which leaves the caller's thread to search them.
    """

    def work(piece: Piece) -> tuple[Heard, bool]:
        samples, origin, start, end = piece
        mel = inner_frames(samples, remove_offset=True)
        return Heard(origin, mel, *model.steps(mel))[start:end], end is None

    pieces = _pieces(chunks, block)
    if first := next(pieces, None):
        model.session("fine")
        long_file = block == BLOCK and first[-1] is not None
        pieces = chain([first], pieces)
        yield from ahead(in_order(work, pieces)) if long_file else map(work, pieces)


def _pieces(chunks: Iterable[Samples], block: int) -> Iterator[Piece]:
    held: list[Samples] = []
    origin = start = received = 0

    def up_to(step: int, samples: Samples) -> Samples:
        return samples[: (step - origin) * STEP_SAMPLES + WINDOW - HOP]

    for chunk in filter(len, chunks):
        held.append(chunk if received else np.pad(chunk, (WINDOW // 2, 0), mode="edge"))
        received += len(chunk)
        while (ready := (received - WINDOW // 2) // STEP_SAMPLES - AHEAD) >= start + block:
            samples = held[0] if len(held) == 1 else np.concatenate(held)
            end = min(ready, start + max(block, BLOCK))
            yield up_to(end + AHEAD, samples), origin, start, end
            kept = max(0, end - BEHIND)
            held, origin, start = [samples[(kept - origin) * STEP_SAMPLES :]], kept, end
    if received:
        samples = np.pad(np.concatenate(held), (0, STEP_SAMPLES + WINDOW), mode="edge")
        yield up_to(-(-received // STEP_SAMPLES), samples), origin, start, None
