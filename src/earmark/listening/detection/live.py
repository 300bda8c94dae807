"""A search of audio as it arrives, which runs the networks no more often than its events need.

A run costs the same however little audio is new, because most of the work is on the context. So runs are as
far apart as an event that has not ended yet allows. Each also gives provisional candidates in the frames that
are not settled, and a likely one brings the next run forward. The matches stay the same.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.detection.matcher import Matcher
from earmark.listening.detection.search import Match, Search
from earmark.listening.runtime.blocks import LIVE_BLOCK, Block

DEADLINE = 0.85
"""Seconds after its end at which an event is due. The rest of a second is for the sound card's buffer."""
PROVISIONAL_ODDS = 1 / 8
"""A provisional candidate is waited for if its odds are at least this share of the threshold's."""


class LiveSearch:
    """Positions are samples at `rate`. Matches below `threshold` come too, but in no hurry."""

    def __init__(self, matchers: Sequence[Matcher], rate: int, threshold: float) -> None:
        self._matchers, self._deadline = matchers, DEADLINE * rate
        self._lowest_logit = np.log(PROVISIONAL_ODDS * (threshold + 1e-9) / (1 + 1e-9 - threshold))
        self._search, self._channels, self._last_run = Search(matchers, 0), 0, 0
        self._pending: list[list[tuple[float, float]]] = [[] for _ in matchers]
        self.settled = [0.0] * len(matchers)
        """For each matcher, every match whose anchor lies before this has been given."""
        self.due = self._deadline
        """The networks next run once so many samples have come."""

    def feed(self, chunk: Samples) -> list[Match]:
        """chunk: (channel, sample)."""
        found = []
        if self._channels not in (0, len(chunk)):
            found = self.close()
            self._search = Search(self._matchers, self._last_run)
        self._channels = len(chunk)
        self._search.blocker.add(chunk)
        if self._search.origin + self._search.blocker.received >= self.due:
            found += self._run(self._search.blocker.ready(1))
        return found

    def close(self) -> list[Match]:
        return self._run(self._search.blocker.rest())

    def expect(self, matcher: int, anchor: float, end: float) -> None:
        """Run again in time for an event that ends at `end`, and needs a matcher settled past `anchor`."""
        geometry = self._matchers[matcher].geometry
        possible = (
            anchor + (1 + geometry.patience + geometry.ahead) * geometry.step + self._search.blocker.ahead
        )
        self.due = min(self.due, max(possible, end + self._deadline, self._last_run + LIVE_BLOCK))

    def _run(self, blocks: Iterable[list[Block]]) -> list[Match]:
        search, found = self._search, list[Match]()
        for proposal in map(search.propose, search.pieces(map(search.extract, blocks), 1)):
            found += filter(search.is_new, search.score(search.suppress(proposal)))
            piece, candidates = proposal
            geometry = self._matchers[piece.matcher].geometry
            unsettled = piece.end - geometry.patience
            likely = candidates[(candidates[:, 0] >= unsettled) & (candidates[:, 3] >= self._lowest_logit)]
            self._pending[piece.matcher] = (search.origin + likely[:, [0, 2]] * geometry.step).tolist()
            self.settled[piece.matcher] = search.origin + unsettled * geometry.step
        self._last_run = search.origin + search.blocker.received
        self.due = self._last_run + max(self._deadline - search.blocker.ahead, LIVE_BLOCK)
        for matcher, pending in enumerate(self._pending):
            for anchor, end in pending:
                self.expect(matcher, anchor, end)
        return found
