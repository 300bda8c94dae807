"""The examples and negatives, laid out as the enrolment network takes them."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np

from earmark.listening.detection.example import Example
from earmark.listening.runtime.blocks import Block
from earmark.listening.runtime.vectors import Floats

CONTEXT = 1_200
"""Frames of context that the examples share between them."""
HISTORY, LONGEST_CONTEXT, FLANK = 110, 200, 8
"""Frames before a sound from which its noise floor is known, that may be context, and that always are."""
MOST_NEGATIVES = 128


def assemble(
    features: Callable[[Block, range], Floats],
    step: int,
    used: Sequence[Example],
    marked: Sequence[Example],
    negatives: Sequence[Example],
) -> tuple[Floats, dict[str, np.ndarray]]:
    """A row of features for each sound, and the network's other inputs.

    Those are `kept`, which picks frames out of the rows to make one scene, and that scene's annotation.
    """
    wrong = sorted(negatives[-MOST_NEGATIVES:], key=lambda each: zlib.crc32(each.audio.data))
    reach = int(np.clip(CONTEXT // len(used), 2 * FLANK, LONGEST_CONTEXT))
    sounds = [(each, reach) for each in used] + [(each, FLANK) for each in wrong]
    spans = [_frames(each, step, max(before, HISTORY)) for each, before in sounds]
    rows = [
        features(Block.whole(each.surroundings), span) for (each, _), span in zip(sounds, spans, strict=True)
    ]
    length = max(map(len, rows)) + FLANK

    kept: list[np.ndarray] = []
    marks, context, negative = [], [], []
    for row, ((each, before), span) in enumerate(zip(sounds, spans, strict=True)):
        frames = _frames(each, step, before)
        time = (np.array(frames) + 0.5) * step
        is_example, silence = row < len(used), np.zeros(FLANK)
        if is_example:
            marks.append(sum(map(len, kept)) - frames.start + np.array([each.start, each.end]) / step)
        free = ~_near(each, time, marked, step)
        inside = (each.start <= time) & (time < each.end)
        earlier = [other for other in used if other.source == each.source and other.origin < each.origin]
        fresh = each.origin + time >= max(
            (other.origin + _frames(other, step, reach).stop * step for other in earlier), default=0
        )
        context.append(np.r_[free & fresh & is_example, silence])
        negative.append(np.r_[inside & (not is_example), silence])
        kept.append(row * length + np.r_[np.array(frames) - span.start, length - FLANK : length])
    return np.stack([np.pad(row, [(0, length - len(row)), (0, 0)]) for row in rows]), {
        "kept": np.concatenate(kept),
        "marks": np.array([marks], np.float32),
        "unmarked": np.concatenate(context, dtype=np.float32)[None],
        "negative": np.concatenate(negative, dtype=np.float32)[None],
    }


def _frames(example: Example, step: int, before: int) -> range:
    """The sound with so many frames before it, and a quarter as many after, as far as its audio goes."""
    last = min(-(-len(example.audio) // step), -(-example.end // step) + max(FLANK, before // 4))
    return range(max(0, example.start // step - before), last)


def _near(example: Example, time: np.ndarray, marked: Sequence[Example], step: int) -> np.ndarray:
    """Which of these samples of an example lie in, or just after, any mark of its recording."""
    spans = np.array(
        [
            (each.origin + each.start, each.origin + each.end)
            for each in (example, *marked)
            if each.source == example.source
        ]
    )
    start, end = (spans - example.origin).T[..., None]
    return ((start - step <= time) & (time < end + step + (end - start) / 6)).any(axis=0)
