"""Where the sound lies in unmarked examples: the foreground that the other examples have too."""

from collections.abc import Sequence

import numpy as np

from earmark.detection.activity import stretches
from earmark.detection.kind import direction
from earmark.detection.matcher import Sighting, Span
from earmark.detection.template import single
from earmark.detection.warping import MOST_ROWS, warp
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model
from earmark.runtime.timing import STRIDE

MOST_STRETCHES = 16
MOST_WITNESSES = 5
LONGEST_REST = 75
"""Steps of quiet that may lie between two parts of one sound."""


def curate(model: Model, recordings: Sequence[Heard], marked: Sequence[Sighting]) -> list[Span]:
    """One span in each recording. Marked examples, if there are any, bear witness first."""
    candidates = [[Sighting(heard, span) for span in _candidates(heard)] for heard in recordings]
    groups = [[each] for each in marked[:MOST_WITNESSES]] + candidates
    directions = [np.stack([direction(model, each) for each in group]) for group in groups]
    spans = []
    for own in range(len(groups) - len(candidates), len(groups)):
        witnesses = [other for other in range(len(groups)) if other != own][:MOST_WITNESSES]
        parts = groups[own]
        found = np.array([[_find(part, groups[other]) for other in witnesses] for part in parts])
        merit = _prominence(parts)
        if witnesses:
            kinship = np.mean([(directions[own] @ directions[other].T).max(axis=1) for other in witnesses], 0)
            merit = merit + kinship + np.median(found[..., 0], axis=1)
        spans.append(_grow(parts, int(merit.argmax()), found))
    return spans


def _candidates(heard: Heard) -> list[Span]:
    """The stretches of foreground; or, where nothing stands out, all that is not silence."""
    found = sorted(
        stretches(heard.activity), key=lambda span: -np.square(heard[span.start : span.end].mel).sum()
    )
    audible = np.flatnonzero(heard.mel[::STRIDE].any(axis=1))
    whole = Span(int(audible[0]), int(audible[-1]) + 1) if len(audible) else Span(0, heard.end)
    return sorted(found[:MOST_STRETCHES]) or [whole]


def _prominence(parts: Sequence[Sighting]) -> np.ndarray:
    """A little in favour of the loud and the long: -0.1 for each 10 dB below the most energetic part."""
    energy = np.log10([np.square(part.around().mel).sum() + 1e-20 for part in parts])
    return np.asarray(0.1 * (energy - energy.max()))


def _find(part: Sighting, other: Sequence[Sighting]) -> tuple[float, int]:
    """How well a part matches in another example, and how many steps later it lies there."""
    heard = other[0].heard[other[0].span.start - 10 : other[-1].span.end + 10]
    template = single(part)[:MOST_ROWS]
    scores = warp(template, heard.steps).scores
    return max(0.0, float(scores.max())), heard.start + int(scores.argmax()) - len(template) - part.span.start


def _grow(parts: Sequence[Sighting], anchor: int, found: np.ndarray) -> Span:
    first = last = anchor
    for way in (-1, 1):
        edge = anchor
        while 0 <= edge + way < len(parts):
            near, far = sorted([parts[edge].span, parts[edge + way].span])
            if (
                far.start - near.end > LONGEST_REST
                or not found.size
                or np.median(found[edge + way, :, 0]) < 0.6
            ):
                break
            edge += way
        first, last = min(first, edge), max(last, edge)
    return Span(parts[first].span.start, parts[last].span.end)
