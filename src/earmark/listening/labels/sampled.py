"""What the review of some detections says about all of them: precision, and nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import nan

from earmark.listening.labels.event import Event, label_key
from earmark.listening.labels.matching import maximum_matching
from earmark.listening.labels.read import Labels
from earmark.listening.labels.scoring import Scores


def sampled_scores(
    detections: Sequence[Event], reviews: Sequence[Labels], labels: Sequence[str], least_iou: float
) -> Scores:
    """The counts are of answered detections. In precision, each weighs as many as it stands for."""
    key = cache(label_key)
    wanted = set(map(key, labels))
    answers: dict[tuple[str, str], list[tuple[Event, bool, float]]] = defaultdict(list)
    for review in reviews:
        for right, events in ((True, review.events), (False, review.rejected)):
            for event in events:
                # What was added to a sample, as a missed event is, was not drawn and stands for nothing.
                weight = review.weights.get(event, 0.0) if review.weights else 1.0
                if weight and key(event.label) in wanted:
                    answers[event.file, key(event.label)].append((event, right, weight))
    nearby = defaultdict(list)
    for event in detections:
        if (place := (event.file, key(event.label))) in answers:
            nearby[place].append(event)
    judged: list[tuple[bool, float]] = []
    for place, some in answers.items():
        matched = maximum_matching([event for event, _, _ in some], nearby[place], least_iou)
        judged += [(right, weight) for (_, right, weight), found in zip(some, matched, strict=True) if found]
    total = sum(weight for _, weight in judged)
    precision = sum(weight for right, weight in judged if right) / total if total else nan
    references = sum(right for some in answers.values() for _, right, _ in some)
    return Scores(references, len(judged), sum(right for right, _ in judged), precision, nan, nan, None)
