"""The moments of a recording that a detector comes closest to mistaking for its sound."""

import heapq
from collections.abc import Iterator, Sequence

from earmark.audio.decode import Samples
from earmark.detection.detector import Detector
from earmark.detection.example import Example, in_samples
from earmark.detection.intake import LONGEST_SOUND, Recording
from earmark.detection.scan import matches
from earmark.labels.event import Event

HARDEST = 32
SUSPECT, DOUBTFUL = 0.9, -1.0
"""In evidence."""


def hard_negatives(
    detector: Detector,
    negatives: Sequence[Recording],
    marked: Sequence[Recording],
    uncertain: Sequence[Event],
) -> list[Example]:
    """From recordings without the sound, and from what lies unmarked before a recording's last mark.

    Of the latter, matches as good as the examples are left out, since they may be instances that the
    labeller passed over. If they are as many as the marks, so is every match that comes near.
    """
    found = [(event, each) for each in negatives for event in _candidates(detector, each, float("inf"))]
    for recording in marked:
        end = max(mark.offset for mark in recording.marks)
        known = [*recording.marks, *(event for event in uncertain if event.file == recording.source.name)]
        rest = [event for event in _candidates(detector, recording, end) if not _touches(event, known)]
        suspects = sum((event.score or 0) > SUSPECT for event in rest)
        limit = SUSPECT if suspects < len(recording.marks) else DOUBTFUL
        found += [(event, recording) for event in rest if (event.score or 0) <= limit]
    hardest = heapq.nlargest(HARDEST, found, key=lambda pair: pair[0].score or 0)
    return [
        example
        for recording in (*negatives, *marked)
        for example in recording.examples(
            [event for event, own in hardest if own is recording], detector.rate
        )
    ]


def _candidates(detector: Detector, recording: Recording, until: float) -> Iterator[Event]:
    """Matches that end before `until` seconds, with their evidence as the score."""

    def chunks() -> Iterator[Samples]:
        heard = 0
        for chunk in recording.source.chunks(detector.rate):
            yield chunk
            if (heard := heard + len(chunk)) > (until + 1) * detector.rate:
                return

    for _, match in matches(detector.model, [detector.matcher], chunks()):
        onset, offset = (sample / detector.rate for sample in in_samples(match.span))
        if offset <= until:
            yield Event("", onset, min(offset, onset + LONGEST_SOUND), "", match.evidence)


def _touches(event: Event, others: Sequence[Event]) -> bool:
    return any(
        min(event.offset, other.offset) - max(event.onset, other.onset)
        > 0.25 * min(event.offset - event.onset, other.offset - other.onset)
        for other in others
    )
