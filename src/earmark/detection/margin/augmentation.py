"""Many positives from a few examples, and negatives from no non-target audio at all.

A window is the embedding frames that span one hearing of the sound. Sets of them are (window, frame, dim).
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from earmark.detection.margin.frames import Deform, Embed, excerpt
from earmark.detection.matcher import Span
from earmark.runtime.timing import SEMANTIC_HOP
from earmark.runtime.vectors import Floats, unit

SHIFTS = (0, -8, 8, -16, 16, -25, 25)
"""In mel frames: the span, enlarged by 500 ms, leaves 250 ms each way."""
CONTEXT = 3
"""Embedding frames heard on each side of a window, as they will be when audio is scanned."""


def window_frames(spans: Sequence[Span]) -> int:
    return round(float(np.median([span.length for span in spans])) / SEMANTIC_HOP) + 1


def time_shifted(mel: Floats, span: Span, frames: int, shifts: Sequence[int], embed: Embed) -> Floats:
    """The span's window at each shift, with its context: (shift, CONTEXT + frame + CONTEXT, dim)."""
    first = (span.start + span.end - (frames - 1) * SEMANTIC_HOP) // 2 - CONTEXT * SEMANTIC_HOP
    length = (frames + 2 * CONTEXT) * SEMANTIC_HOP
    return unit(embed(np.stack([excerpt(mel, first + shift, length) for shift in shifts])))


def deformed(windows: Floats, deform: Deform, random: Generator) -> Floats:
    """Give every frame one of the deformations that the Delta-encoder learnt from reverberant pairs."""
    frames = windows.reshape(-1, windows.shape[-1])
    return unit(deform(frames, random.random(len(frames), np.float32))).reshape(windows.shape)


def masked(windows: Floats, fillers: Floats, random: Generator) -> Floats:
    """Replace one run of each window, from a third of it to all, with one of `fillers`: (filler, dim)."""
    count, frames, _ = windows.shape
    length = random.integers(-(-frames // 3), frames + 1, (count, 1))
    age = np.arange(frames) - random.integers(frames - length + 1)
    hidden = (age >= 0) & (age < length)
    return np.where(hidden[..., None], fillers[random.integers(len(fillers), size=(count, 1))], windows)


def shuffled(windows: Floats, random: Generator) -> Floats:
    """Cut each window into two to five blocks, and put most of them out of place."""
    frames = windows.shape[1]
    orders = []
    for _ in windows:
        blocks = np.array_split(np.arange(frames), random.integers(2, min(5, frames) + 1))
        order = np.arange(frames)
        while np.mean(order == np.arange(frames)) > 1 / 3:
            order = np.concatenate([blocks[block] for block in random.permutation(len(blocks))])
        orders.append(order)
    return np.take_along_axis(windows, np.array(orders)[..., None], axis=1)
