"""Any number of detectors over one recording, which is decoded and heard only once."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, Protocol

from earmark.audio.decode import Samples
from earmark.audio.source import Audio, Reading, Source
from earmark.detection.example import in_samples
from earmark.detection.matcher import Match, Matcher
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.labels.event import Event
from earmark.runtime.hearing import BLOCK, LIVE_BLOCK, listen
from earmark.runtime.model import Model


class Finder(Protocol):
    """What a scan needs of a detector."""

    @property
    def name(self) -> str: ...
    @property
    def rate(self) -> int: ...
    @property
    def model(self) -> Model: ...
    @property
    def matcher(self) -> Matcher: ...
    def matcher_for(self, native_rate: int) -> Matcher | None: ...


def scan(
    detectors: Sequence[Finder],
    audio: Audio | BinaryIO,
    *,
    threshold: float = 0.5,
    channel: int | None = None,
    rate: int | None = None,
    live: bool = False,
) -> Iterator[Event]:
    """Events as they are settled. With `live`, that is soon after each ends, at some cost in speed."""
    if not 0 <= threshold <= 1:
        raise EarmarkError(f"the threshold must be a number from 0 to 1, not {threshold}")
    source = Source(audio, channel, rate)
    groups: dict[tuple[str, int], list[Finder]] = {}
    for detector in detectors:
        groups.setdefault((detector.model.id, detector.rate), []).append(detector)
    if len(groups) > 1 and source.native_rate is None:
        raise EarmarkError("these detectors listen at different rates, so they cannot share one stream")
    for (_, heard_at), group in groups.items():
        reading = Reading(source, heard_at)
        matchers = [_matcher(detector, source, reading.native_rate) for detector in group]
        for index, match in matches(group[0].model, matchers, reading, LIVE_BLOCK if live else BLOCK):
            if match.score >= threshold:
                start, end = in_samples(match.span)
                onset, offset = start / heard_at, min(end, reading.samples) / heard_at
                yield Event(source.name, onset, offset, group[index].name, match.score)


def matches(
    model: Model, matchers: Sequence[Matcher], chunks: Iterable[Samples], block: int = BLOCK
) -> Iterator[tuple[int, Match]]:
    """Every match, however weak, with the index of its matcher."""
    searches = [matcher.search(model) for matcher in matchers]
    for heard, last in listen(model, chunks, block):
        for index, search in enumerate(searches):
            for match in search.feed(heard, last):
                yield index, match


def _matcher(detector: Finder, source: Source, native_rate: int) -> Matcher:
    if matcher := detector.matcher_for(native_rate):
        return matcher
    message = f"{source.name or 'the audio'}: its sample rate may be too low to hold {detector.name}"
    warnings.warn(message, EarmarkWarning, stacklevel=2)
    return detector.matcher
