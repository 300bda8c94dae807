"""Where to cut a labelled recording: a clip for each event, and background from between them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

Milliseconds = int
Span = tuple[Milliseconds, Milliseconds]

SHORTEST_BACKGROUND, LONGEST_BACKGROUND = 1_000, 10_000
GUARD = 250
"""Background keeps this many milliseconds from any label, since labels often leave out a sound's decay."""


class StrongLabel(NamedTuple):
    onset: Milliseconds
    offset: Milliseconds
    name: str


class Cut(NamedTuple):
    """A stretch of a recording. One without labels is background, and may reach past the recording's end."""

    recording: str
    start: Milliseconds
    stop: Milliseconds
    labels: tuple[StrongLabel, ...] = ()
    """Timed from `start`."""

    @property
    def name(self) -> str:
        """A media fragment, padded so that a recording's cuts sort by their start."""
        return f"{self.recording}#t={self.start / 1000:011.3f},{self.stop / 1000:011.3f}"


def merged(spans: Iterable[Span]) -> list[Span]:
    """The union of the spans, in order."""
    union: list[Span] = []
    for onset, offset in sorted(spans):
        if union and onset <= union[-1][1]:
            union[-1] = union[-1][0], max(union[-1][1], offset)
        else:
            union.append((onset, offset))
    return union


def event_cuts(
    recording: str, events: list[StrongLabel], labelled: list[Span], context: Milliseconds
) -> Iterator[Cut]:
    """Each event, labelled also with those that overlap it. Its context stops short of any other label.

    `labelled` is the union of the events and the uncertain stretches.
    """
    events = sorted(set(events))
    waiting = events[::-1]
    sounding: list[StrongLabel] = []
    for onset, offset in dict.fromkeys(event[:2] for event in events):
        at = bisect_right(labelled, onset, key=lambda span: span[0]) - 1
        start, stop = onset, offset
        if onset == labelled[at][0]:
            start = max(onset - context, labelled[at - 1][1] if at else 0)
        if offset == labelled[at][1]:
            stop = min([offset + context, *(span[0] for span in labelled[at + 1 : at + 2])])
        while waiting and waiting[-1].onset <= onset:
            sounding.append(waiting.pop())
        sounding = [event for event in sounding if event.offset > onset]
        later = waiting[bisect_right(waiting, -offset, key=lambda event: -event.onset) :]
        labels = (
            StrongLabel(max(first, start) - start, min(last, stop) - start, name)
            for first, last, name in (*sounding, *reversed(later))
        )
        yield Cut(recording, start, stop, tuple(labels))


def background_cuts(recording: str, labelled: list[Span], most: Milliseconds) -> list[Cut]:
    """Up to `most` of what no label covers: spread over the gaps, and then from after the last label."""
    starts = [0, *(offset + GUARD for _, offset in labelled)]
    pieces: list[Span] = []
    for start, (onset, _) in zip(starts, labelled, strict=False):
        firsts = range(start, onset - GUARD, LONGEST_BACKGROUND)
        spread = firsts[:: max(1, (onset - start) // max(most, LONGEST_BACKGROUND))]
        pieces += [(first, min(first + LONGEST_BACKGROUND, onset - GUARD)) for first in spread]
    pieces = [pieces[number] for number in np.random.default_rng(0).permutation(len(pieces))]
    after = range(starts[-1], starts[-1] + most, LONGEST_BACKGROUND)
    cuts = []
    for start, stop in pieces + [(first, first + LONGEST_BACKGROUND) for first in after]:
        if (length := min(stop - start, most)) >= SHORTEST_BACKGROUND:
            cuts.append(Cut(recording, start, start + length))
            most -= length
    return cuts
