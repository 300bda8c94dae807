"""`enroll --method margin`: the paper's method, on the served model's semantic network and Delta-encoder."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from earmark.listening.audio.mel import BANDS, HOP
from earmark.listening.detection.example import Example
from earmark.listening.detection.margin import classifier, curation
from earmark.listening.detection.margin.augmentation import CONTEXT, window_frames
from earmark.listening.detection.margin.frames import excerpt
from earmark.listening.detection.margin.search import MarginMatcher, patch_frames, restore
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime import timing
from earmark.listening.runtime.blocks import Band, Block, in_band
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.timing import SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats, unit

__all__ = ["learn", "locate", "restore"]

GRID = 2 * HOP
"""Samples to which an example's onset and offset are rounded."""


def locate(model: Model, recordings: Sequence[Floats], marked: Sequence[Example], limits: Band) -> list[Span]:
    """Marked examples take part in the grouping and the alignment, and keep their own boundaries."""
    mels = [_mel(samples, limits) for samples in (*recordings, *(each.samples for each in marked))]
    spans = curation.curate(mels, partial(_embed, model))[: len(recordings)]
    return [
        Span(max(0, span.start * HOP // GRID * GRID - HOP), (_frame(span.end * HOP) - 1) * HOP)
        for span in spans
    ]


def learn(
    model: Model,
    examples: Sequence[Example],
    negatives: Sequence[Example],
    limits: Band,
    left_out: Sequence[Example] = (),
) -> tuple[MarginMatcher, list[bool]]:
    def deform(frames: Floats, uniform: Floats) -> Floats:
        return model.run("delta", frames=frames, lots=uniform)[0]

    embed, (mels, spans) = partial(_embed, model), _in_mel_frames(examples, limits)
    embedded = classifier.embed_windows(mels, spans, embed)
    # Digital silence is like no recorded background, so no masked example would rule it out.
    other_mels, other_spans = _in_mel_frames(negatives, limits)
    other_mels, other_spans = [*other_mels, np.zeros((1, BANDS), np.float32)], [*other_spans, Span(0, 1)]
    others = classifier.embed_windows(other_mels, other_spans, embed, window_frames(spans))
    edited = classifier.embed_edits(mels, spans, embed)
    learnt = classifier.learn(embedded, deform, others, edits=edited)
    length = int(np.median([span.length for span in spans]))
    return MarginMatcher(model, learnt, length, limits), _disagreeing(embedded[:, 0] - learnt.centre)


def _embed(model: Model, mels: Floats) -> Floats:
    before = timing.PATCH // 2
    length = mels.shape[1] + timing.PATCH - SEMANTIC_HOP
    return np.stack([patch_frames(model, excerpt(mel, -before, length)) for mel in mels])


def _frame(sample: int) -> int:
    return -(-sample // GRID) * GRID // HOP


def _mel(samples: Floats, limits: Band) -> Floats:
    return Block.whole(samples).mel(0, _frame(len(samples))) * in_band(limits)


def _in_mel_frames(examples: Sequence[Example], limits: Band) -> tuple[list[Floats], list[Span]]:
    spans = [Span(_frame(each.start), max(_frame(each.start) + 1, _frame(each.end))) for each in examples]
    return [_mel(each.surroundings, limits) for each in examples], spans


def _disagreeing(embedded: Floats) -> list[bool]:
    """Flags outliers: examples whose nearest-neighbour similarity is under half the median of those.

    embedded: (example, frame, dim).
    """
    windows = unit(embedded[:, CONTEXT:-CONTEXT].reshape(len(embedded), -1))
    nearest = (windows @ windows.T).max(axis=1, where=~np.eye(len(embedded), dtype=bool), initial=0)
    return (nearest < np.median(nearest) / 2).tolist()
