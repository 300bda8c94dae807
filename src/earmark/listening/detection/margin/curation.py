"""Finds the sound in unmarked examples: segmentation by loudness, grouping, and then alignment."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.special import expit

from earmark.listening.detection.margin.frames import Embed, excerpt
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.timing import SEMANTIC_HOP
from earmark.listening.runtime.vectors import Floats, unit

PERCENTILE = 5
"""This percentage of the loudest frames, and of the quietest, trains the segmenter."""
RANGE_DB = 60
"""How far below a recording's peak its log-mels are floored."""
SHORTEST_PAUSE = 25
"""Segments separated by fewer mel frames are merged."""
SHORTEST_SEGMENT = 3
"""Segments of fewer mel frames are dropped."""
MOST_SEGMENTS = 24
"""Only this many of an example's segments are kept, those with the most energy."""
TOLERANCE = 3.0
"""A segment is kept if its distance to the other examples is within this multiple of the typical best."""


def curate(mels: Sequence[Floats], embed: Embed) -> list[Span]:
    """One span of the same length in each example. mels: magnitudes, (frame, band)."""
    segments = [loud_segments(mel) for mel in mels]
    vectors = [
        np.stack([_fixed_length(mel, segment, embed) for segment in found])
        for mel, found in zip(mels, segments, strict=True)
    ]
    return align(mels, shared_spans(segments, vectors))


def loud_segments(mel: Floats) -> list[Span]:
    """Step 1: a logistic regression learns this example's loudest frames against its quietest."""
    energy = np.square(mel).sum(axis=1)
    quiet, loud = np.percentile(energy, [PERCENTILE, 100 - PERCENTILE])
    if loud <= quiet:  # a sound briefer than the percentile, in digital silence
        loud = energy.max()
    # Bands are ranked by their rise above the floor. In their own order, the regression would learn
    # the pitch of a tune's loudest note and call every other note quiet.
    levels = _log(mel)
    levels = np.sort(levels - levels[energy <= quiet].mean(axis=0), axis=1)
    labelled = (energy <= quiet) | (energy >= loud)
    is_loud = _logistic_regression(levels[labelled], energy[labelled] >= loud, levels) > 0
    edges = np.flatnonzero(np.diff(is_loud, prepend=False, append=False)).tolist()
    segments: list[Span] = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if segments and start - segments[-1].end < SHORTEST_PAUSE:
            start = segments.pop().start
        segments.append(Span(start, end))
    segments = [segment for segment in segments if segment.length >= SHORTEST_SEGMENT]
    segments.sort(key=lambda segment: -energy[segment.start : segment.end].sum())
    return sorted(segments[:MOST_SEGMENTS]) or [Span(0, len(mel))]


def shared_spans(segments: Sequence[Sequence[Span]], vectors: Sequence[Floats]) -> list[Span]:
    """Step 2: from the first onset to the last offset of the segments that the other examples have too.

    vectors: for each example, its segments' unit embeddings, (segment, dim).
    """
    if len(segments) == 1:
        return [Span(segments[0][0].start, segments[0][-1].end)]
    distances = [
        np.mean([1 - (own @ other.T).max(axis=1) for other in vectors if other is not own], axis=0)
        for own in vectors
    ]
    limit = TOLERANCE * max(float(np.median([distance.min() for distance in distances])), 0.01)
    groups = [np.flatnonzero(distance <= max(limit, distance.min())) for distance in distances]
    return [
        Span(own[group[0]].start, own[group[-1]].end) for own, group in zip(segments, groups, strict=True)
    ]


def align(mels: Sequence[Floats], spans: Sequence[Span]) -> list[Span]:
    """Step 3: cut each span down to the stretch that best correlates with the shortest, in log-mels."""
    pieces = [_log(mel)[span.start : span.end] for mel, span in zip(mels, spans, strict=True)]
    exemplar = min(pieces, key=len)
    exemplar = exemplar - exemplar.mean()
    aligned = []
    for piece, span in zip(pieces, spans, strict=True):
        windows = sliding_window_view(piece, exemplar.shape)[:, 0]
        mean, square = (
            sliding_window_view((piece**power).mean(1), len(exemplar)).mean(1) for power in (1, 2)
        )
        correlation = np.einsum("wfb,fb->w", windows, exemplar) / np.sqrt(np.maximum(square - mean**2, 1e-6))
        start = span.start + int(correlation.argmax())
        aligned.append(Span(start, start + len(exemplar)))
    return aligned


def _log(mel: Floats) -> Floats:
    return np.log(mel / max(float(mel.max()), 1e-12) + 10 ** (-RANGE_DB / 20))


def _fixed_length(mel: Floats, segment: Span, embed: Embed) -> Floats:
    frames = SEMANTIC_HOP * -(-segment.length // SEMANTIC_HOP)
    return unit(embed(excerpt(mel, segment.start, frames)[None])[0].mean(axis=0))


def _logistic_regression(known: Floats, truth: NDArray[np.bool_], unknown: Floats) -> NDArray[np.float64]:
    """Logits of `unknown`, by Newton's method with a unit ridge and the two labels weighed alike."""
    weight = len(truth) / (2 * np.where(truth, truth.sum(), (~truth).sum()))
    centre = np.average(known, axis=0, weights=weight)
    x, new = (np.column_stack([rows - centre, np.ones(len(rows))]) for rows in (known, unknown))
    beta = np.zeros(x.shape[1])
    for _ in range(10):
        p = expit(x @ beta)
        curvature = (x.T * weight * p * (1 - p)) @ x + np.eye(len(beta))
        beta -= np.linalg.solve(curvature, x.T @ (weight * (p - truth)) + beta)
    return new @ beta
