"""Augmentations that make many positives from a few examples, and negatives without any non-target audio.

A window is the run of embedding frames that covers one instance of the sound. A set of windows has the
shape (window, frame, dim).
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from earmark.listening.detection.margin.frames import Deform, Embed, excerpt
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.timing import SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats, unit

SHIFTS = (0, -8, 8, -16, 16, -25, 25)
"""Time shifts in mel frames. The paper enlarges the span by 500 ms, which allows 250 ms each way."""
CONTEXT = 3
"""Frames of context embedded on each side of a window, so that it is computed as it will be in a search."""
REPEAT_SHIFTS = (0, -12, 12)
"""Time shifts, in mel frames, at which `repeated` takes its windows."""
SHUFFLES = 3
"""Shuffled copies of an example that `reordered` embeds."""


def window_frames(spans: Sequence[Span]) -> int:
    return round(float(np.median([span.length for span in spans])) / SEMANTIC_HOP) + 1


def time_shifted(
    mel: Floats, span: Span, frames: int, shifts: Sequence[int], embed: Embed, context: int = CONTEXT
) -> Floats:
    """The span's window at each shift, with its context: (shift, context + frame + context, dim)."""
    first = (span.start + span.end - (frames - 1) * SEMANTIC_HOP) // 2 - context * SEMANTIC_HOP
    length = (frames + 2 * context) * SEMANTIC_HOP
    return unit(embed(np.stack([excerpt(mel, first + shift, length) for shift in shifts])))


def deformed(windows: Floats, deform: Deform, random: Generator) -> Floats:
    """Apply to each frame a random one of the Delta-encoder's learnt reverberation codes."""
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


def repeated(mel: Floats, span: Span, frames: int, embed: Embed) -> Floats:
    """The windows of both instances when the example's span is played twice without a gap."""
    twice = np.concatenate([mel[: span.end], mel[span.start :]])
    instances = span, Span(span.end, span.end + span.length)
    windows = [time_shifted(twice, each, frames, REPEAT_SHIFTS, embed, context=0) for each in instances]
    return np.concatenate(windows)


def reordered(mel: Floats, span: Span, frames: int, embed: Embed, random: Generator) -> Floats:
    """Windows of the example with its span reversed, or shuffled, before it is embedded.

    Patches overlap, so shuffled embedding frames still hold the original transitions between notes. Audio
    in another order does not. The windows cover every alignment within `CONTEXT`, as a search would.
    """
    sound, windows = mel[span.start : span.end], []
    for version in sound[::-1], *shuffled(np.stack([sound] * SHUFFLES), random):
        changed = np.concatenate([mel[: span.start], version, mel[span.end :]])
        windows.append(sliding_window_view(time_shifted(changed, span, frames, [0], embed)[0], frames, 0).mT)
    return np.concatenate(windows)
