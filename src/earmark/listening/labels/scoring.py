"""Event precision, recall, F1 and average precision, and the rule of DCASE Task 5.

Events are compared within one `file`, whatever their labels. A detection left over on an uncertain
stretch is forgiven: it counts neither as right nor as wrong.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean, harmonic_mean

from earmark.listening.labels.event import Event
from earmark.listening.labels.matching import LEAST_IOU, maximum_matching, rank, ranked_matching

SHOTS = 5
Matching = Callable[[Sequence[Event], Sequence[Event], float], list[bool]]


@dataclass(frozen=True)
class Scores:
    references: int
    detections: int
    hits: int
    precision: float
    recall: float
    f1: float
    average_precision: float | None
    """None without references, or without scores to rank by."""

    @classmethod
    def counted(
        cls, references: int, detections: int, hits: int, average_precision: float | None
    ) -> "Scores":
        rates = (
            hits / max(1, detections),
            hits / max(1, references),
            2 * hits / max(1, detections + references),
        )
        return cls(references, detections, hits, *rates, average_precision)


def score_events(
    detections: Sequence[Event],
    references: Sequence[Event],
    uncertain: Sequence[Event] = (),
    *,
    threshold: float | None = None,
    least_iou: float = LEAST_IOU,
) -> Scores:
    """Counts are of the detections that reach `threshold`; average precision ranks them all."""
    kept = [
        event for event in detections if threshold is None or event.score is None or event.score >= threshold
    ]
    counted = [right for _, right in _judged(kept, references, uncertain, maximum_matching, least_iou)]
    precision = None
    if references and all(event.score is not None for event in detections):
        judged = _judged(detections, references, uncertain, ranked_matching, least_iou)
        ranked = [right for _, right in sorted(judged, key=lambda pair: rank(pair[0]))]
        precisions = (hits / place for place, hits in enumerate(accumulate(ranked), 1) if ranked[place - 1])
        precision = sum(precisions) / len(references)
    return Scores.counted(len(references), len(counted), sum(counted), precision)


def pooled(parts: Sequence[Scores]) -> Scores:
    """Counts summed over labels, and the mean of their average precisions."""
    precisions = [part.average_precision for part in parts if part.references]
    known = [value for value in precisions if value is not None]
    return Scores.counted(
        sum(part.references for part in parts),
        sum(part.detections for part in parts),
        sum(part.hits for part in parts),
        fmean(known) if known and known == precisions else None,
    )


def harmonic(subsets: Sequence[Scores]) -> Scores:
    """DCASE's overall figures: the harmonic mean over subsets, so that the weakest weighs most."""
    total = pooled(subsets)
    rates = zip(*((subset.precision, subset.recall, subset.f1) for subset in subsets), strict=True)
    precision, recall, f1 = (float(harmonic_mean(values)) for values in rates)
    return Scores(total.references, total.detections, total.hits, precision, recall, f1, None)


def after_shots(references: Sequence[Event], uncertain: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """DCASE hands over each recording's first five events, so it scores only what ends after them."""
    given = {
        file: sorted(events, key=lambda event: (event.onset, event.offset))[:SHOTS][-1].offset
        for file, events in _by_file(references).items()
    }
    return (
        [event for event in references if event.offset > given[event.file]],
        [event for event in uncertain if event.offset > given.get(event.file, 0)],
    )


def _judged(
    detections: Sequence[Event],
    references: Sequence[Event],
    uncertain: Sequence[Event],
    matching: Matching,
    least_iou: float,
) -> Iterator[tuple[Event, bool]]:
    truth, doubt = _by_file(references), _by_file(uncertain)
    for file, found in _by_file(sorted(detections, key=rank)).items():
        judged = list(zip(found, matching(found, truth[file], least_iou), strict=True))
        left = [event for event, right in judged if not right]
        forgiven = matching(left, doubt[file], least_iou)
        yield from ((event, True) for event, right in judged if right)
        yield from ((event, False) for event, spared in zip(left, forgiven, strict=True) if not spared)


def _by_file(events: Iterable[Event]) -> defaultdict[str, list[Event]]:
    grouped = defaultdict(list)
    for event in events:
        grouped[event.file].append(event)
    return grouped
