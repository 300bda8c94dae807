"""The ways of learning a sound, by the names that `enroll` takes, and the matchers that they make."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from earmark.detection import curation, learning
from earmark.detection.kind import KindMatcher
from earmark.detection.matcher import Matcher, Sighting, Span
from earmark.detection.sequence import SequenceMatcher
from earmark.errors import EarmarkError
from earmark.runtime.hearing import Heard
from earmark.runtime.model import Model

RECIPE = 2
"""Raise this when learning or matching changes. Stored detectors then learn again from their examples."""


class Method(NamedTuple):
    curate: Callable[[Model, Sequence[Heard], Sequence[Sighting]], list[Span]]
    """Finds the sound in unmarked recordings, given any marked examples."""
    learn: Callable[[Model, Sequence[Sighting], Sequence[Sighting]], learning.Lesson]
    """Takes the examples and the negatives."""
    matchers: Sequence[type[Matcher]]


def method_named(name: str) -> Method:
    if name == "match":
        return Method(curation.curate, learning.learn, [SequenceMatcher, KindMatcher])
    if name == "margin":
        from earmark.detection.margin import method  # It imports scipy, which is slow to start.

        return Method(method.curate, method.learn, [method.MarginMatcher])
    raise EarmarkError(f"no method is called {name!r}; choose match or margin")
