"""The threshold that gives a wanted precision, from a person's answers about a detector's events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, floor

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.detection.example import Example
from earmark.listening.labels.event import Event, label_key
from earmark.listening.labels.read import Labels

Z = 1.645
"""Of a 90% interval, so that the precision lies above its lower end with 95% confidence."""
WIDEST_MARGIN = 0.1
"""The interval may reach below the wanted precision by the wanted share of errors, but at most by this."""
BANDS = 10
"""Of equal width, over the scores from 0 to 1. A review's sample is stratified by them."""


@dataclass(frozen=True)
class Calibration:
    threshold: float
    precision: float
    low: float
    high: float
    """The estimate of the precision from that threshold up, and its 90% interval."""
    answers: int
    """About events that reach the threshold."""

    def __str__(self) -> str:
        interval = f"90% interval {self.low:.2f} to {self.high:.2f}, from {self.answers:,} answers"
        return f"threshold {self.threshold:g} gives a precision of {self.precision:.2f} ({interval})"


def score_band(event: Event) -> int:
    return min(int(BANDS * (event.score or 0)), BANDS - 1)


def calibration_for(review: Labels, label: str, wanted: float, taught: Sequence[Example]) -> Calibration:
    """The lowest threshold whose estimate reaches `wanted`, with an interval that does not reach far below.

    The interval is Wilson's, with Kish's effective sample size. `taught` are its examples and negatives.
    """
    if not 0 < wanted < 1:
        raise EarmarkError(f"the precision must lie between 0 and 1, such as 0.95, not {wanted:g}")
    if not review.is_review:
        raise EarmarkError(
            "this file has no answers; save a review from the page that `earmark review` writes"
        )
    key = cache(label_key)
    confirmed, rejected, unanswered = (
        [event for event in group if key(event.label) == key(label)]
        for group in (review.events, review.rejected, review.uncertain)
    )
    if _learnt_from(confirmed + rejected, taught):
        raise EarmarkError(
            "learning from these answers changed its scores; search again, and review a fresh sample"
        )
    scores, right, weights = _answers(
        replace(review, events=confirmed, rejected=rejected, uncertain=unanswered)
    )
    last = np.flatnonzero(np.r_[scores[1:] != scores[:-1], True])  # Equal scores pass or fail together.
    total = weights.cumsum()[last]
    precision, count = (weights * right).cumsum()[last] / total, total**2 / (weights**2).cumsum()[last]
    low, high = _wilson(precision, count)
    least = wanted - min(1 - wanted, WIDEST_MARGIN, wanted / 2)
    gains = np.diff(right.cumsum()[last], prepend=0) > 0  # Elsewhere a lower threshold only adds errors.
    if (passing := np.flatnonzero((precision >= wanted) & (low >= least) & gains)).size:
        at = passing[-1]
        figures = float(precision[at]), float(low[at]), float(high[at])
        return Calibration(float(scores[last[at]]), *figures, int(last[at]) + 1)

    needed = Z**2 * least * (1 - least) / (precision.clip(min=wanted) - least) ** 2
    if not (hopeful := (high >= wanted) & (needed > count) & (precision >= least)).any():
        best = low.argmax()
        raise EarmarkError(
            f"no threshold gives a precision of {wanted:g} on these {len(scores):,} answers; the surest is "
            f"{precision[best]:.2f}, from {scores[last[best]]:g} up. Ask for less, or improve the detector "
            "with `earmark enroll DETECTOR --labels REVIEW`"
        )
    more = ceil(len(scores) * ((needed / count)[hopeful].min() - 1))
    raise EarmarkError(
        f"needs about {more:,} more answers to show a precision of {wanted:g}, if they go like these "
        f"{len(scores):,}; draw a larger sample with `earmark review --sample N`"
    )


def _learnt_from(answered: Sequence[Event], taught: Sequence[Example]) -> bool:
    """One event may have an example's very bounds by chance, but hardly two."""
    spans = np.array([(each.onset, each.offset) for each in answered if each.score is not None]).reshape(
        -1, 2
    )
    sample = ((each.offset - each.onset) / (each.end - each.start) for each in taught)
    same = (
        (abs(spans - (each.onset, each.offset)) <= seconds).all(axis=1).any()
        for each, seconds in zip(taught, sample, strict=True)
    )
    return sum(same) >= 2


def _answers(review: Labels) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Scores, best first; whether each was right; and how many detections each stands for.

    An answer stands in for the unanswered events of its band too. Below a band with none, nothing is known.
    """

    def weight(event: Event) -> float:
        """What a person added, or gave another label, is not this detector's."""
        return 0 if event.score is None else review.weights.get(event, 0) if review.weights else 1

    verdicts = dict.fromkeys(review.events, True) | dict.fromkeys(review.rejected, False)
    answered, listed = np.zeros((2, BANDS))
    for event in {*verdicts, *review.uncertain}:
        listed[score_band(event)] += weight(event)
        answered[score_band(event)] += weight(event) * (event in verdicts)
    unknown = max(np.flatnonzero((listed > 0) & (answered == 0)), default=-1)
    scale = listed / answered.clip(min=1e-9)
    rows = [
        (floor(round(1e4 * (event.score or 0), 4)) / 1e4, verdict, weight(event) * scale[score_band(event)])
        for event, verdict in verdicts.items()
        if weight(event) > 0 and score_band(event) > unknown
    ]
    if not rows:
        missing = "its best events have no answer" if listed.any() else "no event of that label has a score"
        raise EarmarkError(f"needs answers: {missing}; answer a sample from `earmark review --sample N`")
    scores, right, weights = np.array(sorted(rows, reverse=True)).T
    return scores, right > 0, weights


def _wilson(share: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    centre = share + Z**2 / (2 * count)
    spread = Z * np.sqrt((share * (1 - share)).clip(min=0) / count + (Z / (2 * count)) ** 2)
    low, high = ((centre + sign * spread) / (1 + Z**2 / count) for sign in (-1, 1))
    return low.clip(0, 1), high.clip(0, 1)
