"""Matchers over a stream of audio: blocks become features, features candidates, and candidates matches.

All but suppression runs on all cores for a long file. Each channel is searched by itself, and suppression
then keeps one match for a sound that several channels hold.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.detection.matcher import Matcher
from earmark.listening.detection.peaks import Candidates, Duplicates, Suppression
from earmark.listening.runtime.blocks import Block, Blocker
from earmark.listening.runtime.threads import in_order
from earmark.listening.runtime.vectors import Floats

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
    anchor: int
    """The first sample of the frame that proposed it."""


class Piece(NamedTuple):
    """Frames `start` to `end` of one matcher, with the context that they depend on."""

    matcher: int
    features: Floats
    """(channel, frame, feature), from frame `origin`."""
    origin: int
    start: int
    end: int
    last: bool


class Proposal(NamedTuple):
    piece: Piece
    candidates: Candidates


def matches(matchers: Sequence[Matcher], chunks: Iterable[Samples]) -> Iterator[Match]:
    """Every match in a recording, however weak. chunks: (channel, sample)."""
    origin = 0
    for _, alike in groupby(chunks, len):  # A recording may change its number of channels on the way.
        search = Search(matchers, origin)
        blocks = search.blocker.blocks(alike)
        if first := next(blocks, None):
            spread: Callable[[Any, Any], Iterator[Any]] = map if first[0].last else in_order
            pieces = search.pieces(spread(search.extract, chain([first], blocks)), PIECE // 2)
            kept = map(search.suppress, spread(search.propose, pieces))
            yield from filter(search.is_new, chain.from_iterable(spread(search.score, kept)))
        origin += search.blocker.received


class Search:
    """The steps in order, for audio from sample `origin`. `extract`, `propose` and `score` keep no state."""

    def __init__(self, matchers: Sequence[Matcher], origin: int) -> None:
        self.matchers, self.origin = matchers, origin
        geometries = [matcher.geometry for matcher in matchers]
        self.blocker = Blocker(
            max(each.step for each in geometries), max(each.lookahead for each in geometries)
        )
        self._held: list[list[Floats]] = [[] for _ in matchers]
        self._origins = [-matcher.geometry.lead for matcher in matchers]
        self._starts = self._origins.copy()
        self._suppressions = [Suppression(matcher.geometry.patience) for matcher in matchers]
        self._duplicates = [Duplicates() for _ in matchers]

    def extract(self, channels: list[Block]) -> tuple[list[Floats | None], bool]:
        return [_features(matcher, channels) for matcher in self.matchers], channels[0].last

    def pieces(self, extracted: Iterable[tuple[list[Floats | None], bool]], least: int) -> Iterator[Piece]:
        """Each settles at least so many frames, except at the recording's end."""
        for fresh, last in extracted:
            for index, frames in enumerate(fresh):
                if frames is not None:
                    yield from self._pieces_of(index, frames, last, 1 if last else least)

    def _pieces_of(self, index: int, frames: Floats, last: bool, least: int) -> Iterator[Piece]:
        features = np.concatenate([*self._held[index], frames], axis=1)
        geometry, origin, start = self.matchers[index].geometry, self._origins[index], self._starts[index]
        ready = origin + features.shape[1] - geometry.ahead * (not last)
        while ready - start >= least:
            end = min(ready, start + PIECE)
            needed = features[:, : end + geometry.ahead - origin]
            yield Piece(index, needed, origin, start, end, last and end == ready)
            kept = max(origin, end - geometry.behind)
            features, origin, start = features[:, kept - origin :], kept, end
        self._held[index], self._origins[index], self._starts[index] = [features], origin, start

    def propose(self, piece: Piece) -> Proposal:
        """With a column for the channel. Those in the piece's context are only provisional."""
        found = []
        for channel, features in enumerate(piece.features):
            if not any(np.array_equal(features, other) for other in piece.features[:channel]):
                own = self.matchers[piece.matcher].candidates(features) + np.array([*[piece.origin] * 3, 0])
                found.append(np.column_stack([own, np.full(len(own), channel)]))
        merged = np.concatenate(found)
        return Proposal(piece, merged[merged[:, 0].argsort(kind="stable")])

    def suppress(self, proposal: Proposal) -> Proposal:
        """The candidates that this piece settles, which may be those of earlier pieces."""
        piece, found = proposal
        own = found[(piece.start <= found[:, 0]) & (found[:, 0] < piece.end)]
        return Proposal(
            piece, self._suppressions[piece.matcher].feed(own, np.inf if piece.last else piece.end)
        )

    def score(self, proposal: Proposal) -> list[Match]:
        piece, found = proposal.piece, []
        step, origin = self.matchers[piece.matcher].geometry.step, self.origin
        for frame, onset, offset, logit, channel in proposal.candidates.tolist():
            start, end = max(0, onset * step), min(offset * step, self.blocker.received)
            if start < end:
                candidate = [frame - piece.origin, onset - piece.origin, offset - piece.origin, logit]
                logit = self.matchers[piece.matcher].rescore(piece.features[int(channel)], candidate)
                score, anchor = 1 / (1 + float(np.exp(-logit))), origin + int(frame) * step
                number = int(channel) + 1 if len(piece.features) > 1 else None
                found.append(Match(piece.matcher, origin + start, origin + end, score, number, anchor))
        return found

    def is_new(self, match: Match) -> bool:
        return self._duplicates[match.matcher].is_new(match.start, match.end, match.score)


def _features(matcher: Matcher, channels: list[Block]) -> Floats | None:
    """(channel, frame, feature)."""
    block, geometry = channels[0], matcher.geometry
    own = block.frames(geometry.step)
    frames = range(own.start - geometry.lead * (block.start == 0), own.stop + geometry.tail * block.last)
    if not frames:
        return None
    distinct = {each: matcher.features(each, frames) for each in dict.fromkeys(channels)}
    return np.stack([distinct[each] for each in channels])
