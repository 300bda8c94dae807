"""Any number of detectors over one recording, which is decoded only once for each rate."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO, Protocol

from earmark.audio.mel import RATE
from earmark.audio.source import Audio, Source
from earmark.detection.matcher import Matcher
from earmark.detection.search import matches
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.labels.event import Event
from earmark.runtime.blocks import BLOCK, LIVE_BLOCK


class Finder(Protocol):
    """What a scan needs of a detector."""

    @property
    def name(self) -> str: ...
    @property
    def rate(self) -> int: ...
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
    groups: dict[int, list[Finder]] = {}
    for detector in detectors:
        groups.setdefault(detector.rate, []).append(detector)
    if len(groups) > 1 and source.native_rate is None:
        raise EarmarkError("these detectors listen at different rates, so they cannot share one stream")
    for analysed_at, group in groups.items():
        rates: list[int] = []
        chunks = source.channels(analysed_at, rates.append)
        first = list(islice(chunks, 1))  # Even a stream has now shown its own rate.
        searched = [(each.name, found) for each in group if (found := _matcher(each, source, rates[0]))]
        matchers = [matcher for _, matcher in searched]
        for match in (
            matches(matchers, chain(first, chunks), LIVE_BLOCK if live else BLOCK) if searched else ()
        ):
            if match.score >= threshold:
                name, matcher = searched[match.matcher]
                low, high = (round(hertz * analysed_at / RATE, 1) for hertz in matcher.band)
                onset, offset = match.start / analysed_at, match.end / analysed_at
                yield Event(
                    source.name, onset, offset, name, match.score, low, high, channel or match.channel
                )


def _matcher(detector: Finder, source: Source, native_rate: int) -> Matcher | None:
    if not (matcher := detector.matcher_for(native_rate)):
        message = f"{source.name or 'the audio'}: its sample rate is too low to hold {detector.name}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return matcher
