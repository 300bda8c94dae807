"""Which events are reported: of detectors that were enrolled together, one sound goes to the best alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Seconds
from earmark.listening.labels.event import Event

if TYPE_CHECKING:
    from earmark.listening.detection.detector import Detector
    from earmark.listening.detection.example import Example

SAME_TIME, SAME_BAND = 0.7, 0.5
"""Two events are one sound above this intersection over union in time, and share of the narrower band."""
MARKED_TOGETHER = 0.5
"""Labels whose examples coincide above this intersection over union occur together, and do not compete."""
LENGTH_RATIO = 4
"""Nor do labels whose median examples differ in length by more than this factor."""


class Claim(NamedTuple):
    detector: int
    event: Event
    score: float
    anchor: Seconds
    """Where its detector proposed it. A stream settles events in this order."""

    @property
    def horizon(self) -> Seconds:
        """A competitor's claim counts only if its anchor is no later, so a stream knows how long to wait."""
        return self.anchor + (self.event.offset - self.event.onset) / 4


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise EarmarkError(f"the threshold must be a number from 0 to 1, not {threshold}")


class Competition:
    """A claim loses to a better one whether or not that reaches its own detector's threshold.

    So a search at one threshold gives the same events as a search at a lower one, filtered afterwards.
    """

    def __init__(self, detectors: Sequence["Detector"], threshold: float | None) -> None:
        if not detectors:
            raise EarmarkError("there is no detector to search with")
        check_threshold(threshold)
        self._thresholds = [each.threshold if threshold is None else threshold for each in detectors]
        self.lowest_score = min(self._thresholds)
        self._competitors = _competitors(tuple(detectors)) if any(each.group for each in detectors) else {}
        self._open: list[Claim] = []
        self._decided: list[Claim] = []
        """Kept while they may still beat another."""
        self._settled: Mapping[int, Seconds] = {}

    def add(self, claims: Iterable[Claim]) -> None:
        self._open += (claim for claim in claims if claim.score >= self.lowest_score)

    def winners(self, settled: Mapping[int, Seconds] | None = None) -> list[Event]:
        """Those that can now be decided. settled: for each detector still searching, how far it has come."""
        self._settled = settled or {}
        beaten = self._beaten([*self._decided, *self._open])
        ready = [claim for claim in self._open if not self._behind(claim)]
        self._open = [claim for claim in self._open if self._behind(claim)]
        earliest = min([*self._settled.values(), *(each.event.onset for each in self._open)], default=0)
        self._decided = [
            each
            for each in (*self._decided, *ready)
            if 3 * each.event.offset - 2 * each.event.onset > earliest
        ]
        kept = (
            each for each in ready if each.score >= self._thresholds[each.detector] and each not in beaten
        )
        return [each.event for each in kept]

    def awaited(self) -> Iterator[tuple[int, Claim]]:
        """Each detector that an undecided claim is waiting for."""
        return ((competitor, claim) for claim in self._open for competitor in self._behind(claim))

    def _behind(self, claim: Claim) -> list[int]:
        competitors = self._competitors.get(claim.detector, ())
        return [
            each for each in competitors if each in self._settled and self._settled[each] <= claim.horizon
        ]

    def _beaten(self, claims: list[Claim]) -> set[Claim]:
        ordered = sorted((each for each in claims if each.detector in self._competitors), key=_onset)
        beaten = set()
        for index, early in enumerate(ordered):
            for late in map(ordered.__getitem__, range(index + 1, len(ordered))):
                if late.event.onset >= early.event.offset:
                    break
                if late.detector in self._competitors[early.detector] and _one_sound(early.event, late.event):
                    worse, better = sorted([early, late], key=lambda each: (each.score, each.event.label))
                    if better.anchor <= worse.horizon:
                        beaten.add(worse)
        return beaten


def _onset(claim: Claim) -> Seconds:
    return claim.event.onset


def _one_sound(first: Event, second: Event) -> bool:
    lows, highs = zip(*((each.low_hz or 0, each.high_hz or 0) for each in (first, second)), strict=True)
    narrower = min(high - low for low, high in zip(lows, highs, strict=True))
    return _iou(first, second) > SAME_TIME and min(highs) - max(lows) >= SAME_BAND * narrower


def _iou(first: "Event | Example", second: "Event | Example") -> float:
    shared = min(first.offset, second.offset) - max(first.onset, second.onset)
    return shared / (max(first.offset, second.offset) - min(first.onset, second.onset))


@lru_cache(maxsize=1)  # A search of many recordings asks once for each.
def _competitors(detectors: "tuple[Detector, ...]") -> dict[int, set[int]]:
    competitors: dict[int, set[int]] = {}
    for (one, first), (other, second) in combinations(enumerate(detectors), 2):
        if first.group and first.group == second.group and _may_be_confused(first, second):
            competitors.setdefault(one, set()).add(other)
            competitors.setdefault(other, set()).add(one)
    return competitors


def _may_be_confused(first: "Detector", second: "Detector") -> bool:
    """Sounds of very different lengths are not, and a brief one should not have to wait for a long one."""
    shorter, longer = sorted(
        median(each.offset - each.onset for each in detector.examples) for detector in (first, second)
    )
    pairs = product(first.examples, second.examples)
    together = (a.source == b.source and _iou(a, b) > MARKED_TOGETHER for a, b in pairs)
    return longer <= LENGTH_RATIO * shorter and not any(together)
