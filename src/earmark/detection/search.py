"""Matchers over a stream of audio: blocks become features, features candidates, and candidates matches.

The first two steps run on all cores for a long file. Each channel is searched by itself, and suppression
then keeps one match for a sound that several channels hold.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np

from earmark.audio.decode import Samples
from earmark.detection.matcher import Matcher
from earmark.detection.peaks import Candidates, Suppression
from earmark.runtime.blocks import BLOCK, Block, blocks
from earmark.runtime.threads import in_order
from earmark.runtime.vectors import Floats

PIECE = 2_048
"""The most frames that are settled by one call of a matcher."""


class Match(NamedTuple):
    matcher: int
    start: float
    end: float
    """In samples."""
    score: float
    channel: int | None
    """Counted from 1, where there are several."""


class Piece(NamedTuple):
    """Frames `start` to `end` of one matcher, with the context that they depend on."""

    matcher: int
    features: Floats
    """(channel, frame, feature), from frame `origin`."""
    origin: int
    start: int
    end: int
    last: bool


def matches(matchers: Sequence[Matcher], chunks: Iterable[Samples], block: int = BLOCK) -> Iterator[Match]:
    """Every match, however weak, once it is settled. chunks: (channel, sample)."""
    received = 0

    def counted(some: Iterable[Samples]) -> Iterator[Samples]:
        nonlocal received
        for chunk in some:
            received += chunk.shape[1]
            yield chunk

    for _, alike in groupby(chunks, len):  # A recording may change its number of channels on the way.
        origin = received
        for match in _search(matchers, counted(alike), block):
            start, end = origin + max(0, match.start), min(origin + match.end, received)
            if start < end:
                yield match._replace(start=start, end=end)


def _search(matchers: Sequence[Matcher], chunks: Iterable[Samples], block: int) -> Iterator[Match]:
    def extract(channels: list[Block]) -> tuple[list[Floats | None], bool]:
        return [_features(matcher, channels) for matcher in matchers], channels[0].last

    def propose(piece: Piece) -> tuple[Piece, Candidates]:
        found = []
        for channel, features in enumerate(piece.features):
            if not any(np.array_equal(features, other) for other in piece.features[:channel]):
                own = matchers[piece.matcher].candidates(features) + np.r_[[piece.origin] * 3, 0]
                own = own[(piece.start <= own[:, 0]) & (own[:, 0] < piece.end)]
                found.append(np.column_stack([own, np.full(len(own), channel)]))
        merged = np.concatenate(found)
        return piece, merged[merged[:, 0].argsort(kind="stable")]

    stream = blocks(chunks, block, max(matcher.geometry.step for matcher in matchers))
    if not (first := next(stream, None)):
        return
    spread: Callable[[Any, Any], Iterator[Any]] = in_order if block == BLOCK and not first[0].last else map
    suppressions = [Suppression(matcher.geometry.patience) for matcher in matchers]
    for piece, found in spread(
        propose, _pieces(matchers, spread(extract, chain([first], stream)), block < BLOCK)
    ):
        step = matchers[piece.matcher].geometry.step
        settled = suppressions[piece.matcher].feed(found, np.inf if piece.last else piece.end)
        for _, onset, offset, logit, channel in settled.tolist():
            score = 1 / (1 + float(np.exp(-logit)))
            yield Match(
                piece.matcher,
                onset * step,
                offset * step,
                score,
                int(channel) + 1 if len(first) > 1 else None,
            )


def _features(matcher: Matcher, channels: list[Block]) -> Floats | None:
    """(channel, frame, feature)."""
    block, geometry = channels[0], matcher.geometry
    own = block.frames(geometry.step)
    frames = range(own.start - geometry.lead * (block.start == 0), own.stop + geometry.tail * block.last)
    if not frames:
        return None
    distinct = {each: matcher.features(each, frames) for each in dict.fromkeys(channels)}
    return np.stack([distinct[each] for each in channels])


def _pieces(
    matchers: Sequence[Matcher], extracted: Iterable[tuple[list[Floats | None], bool]], live: bool
) -> Iterator[Piece]:
    held: list[list[Floats]] = [[] for _ in matchers]
    origins = [-matcher.geometry.lead for matcher in matchers]
    starts = origins.copy()
    for fresh, last in extracted:
        for index, (matcher, frames) in enumerate(zip(matchers, fresh, strict=True)):
            if frames is None:
                continue
            features, geometry = np.concatenate([*held[index], frames], axis=1), matcher.geometry
            ready = origins[index] + features.shape[1] - geometry.ahead * (not last)
            while ready - starts[index] >= (1 if live or last else PIECE // 2):
                origin, start = origins[index], starts[index]
                end = min(ready, start + PIECE)
                yield Piece(
                    index,
                    features[:, : end + geometry.ahead - origin],
                    origin,
                    start,
                    end,
                    last and end == ready,
                )
                origins[index], starts[index] = max(origin, end - geometry.behind), end
                features = features[:, origins[index] - origin :]
            held[index] = [features]
