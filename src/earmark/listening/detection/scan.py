"""Any number of detectors over one recording or stream, which is decoded only once for each rate."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import Samples
from earmark.listening.audio.live import LiveChunks
from earmark.listening.audio.mel import RATE
from earmark.listening.audio.source import Audio, Source
from earmark.listening.detection.competition import Claim, Competition
from earmark.listening.detection.live import LiveSearch
from earmark.listening.detection.search import Match, matches
from earmark.listening.labels.event import Event

if TYPE_CHECKING:
    from earmark.listening.detection.detector import Detector


def scan(
    detectors: Sequence["Detector"],
    audio: Audio | BinaryIO,
    *,
    threshold: float | None = None,
    channel: int | None = None,
    rate: int | None = None,
) -> list[Event]:
    """The events in order of onset. Without a `threshold`, each detector uses its own."""
    source, competition = Source(audio, channel, rate), Competition(detectors, threshold)
    rates = dict.fromkeys(each.rate for each in detectors)
    for analysed_at in [_shared_rate(detectors)] if len(rates) > 1 and source.native_rate is None else rates:
        native_rate, chunks = _opened(source, analysed_at)
        search = _Searchers(detectors, analysed_at, native_rate, source.name, channel)
        if search.matchers:
            competition.add(map(search.claim, matches(search.matchers, chunks)))
    return sorted(competition.winners(), key=lambda event: (event.onset, event.offset, event.label))


def listen(
    detectors: Sequence["Detector"], pipe: BinaryIO, *, threshold: float | None, channel: int | None
) -> Iterator[Event]:
    """The events of encoded audio that is still arriving, each soon after it ends."""
    native_rate, chunks = _opened(Source(pipe, channel), _shared_rate(detectors))
    stream = Stream(detectors, native_rate, threshold=threshold, channel=channel)
    for chunk in chunks:
        yield from stream._search(chunk)
    yield from stream.close()


class Stream:
    """Audio at `rate` that arrives in chunks of any size. The events are those that a file of it would give.

    Times are seconds from the first sample. Detectors that search together must listen at one rate.
    """

    def __init__(
        self,
        detectors: Sequence["Detector"],
        rate: int,
        *,
        threshold: float | None = None,
        channel: int | None = None,
    ) -> None:
        self._rate, self._closed = _shared_rate(detectors), False
        self._chunks = LiveChunks(rate, self._rate, channel)
        self._competition = Competition(detectors, threshold)
        self._searchers = _Searchers(detectors, self._rate, int(rate), "", channel)
        if not self._searchers.matchers:
            raise EarmarkError(f"a stream at {rate:,} Hz cannot hold any of these sounds")
        self._live = LiveSearch(self._searchers.matchers, self._rate, self._competition.lowest_score)

    def feed(self, chunk: np.ndarray) -> list[Event]:
        """The events that this chunk settles. chunk: (sample,) or (sample, channel), floats or integers."""
        if self._closed:
            raise EarmarkError("the stream has been closed")
        self._chunks.add(chunk)
        if self._chunks.seconds * self._rate < self._live.due:
            return []
        return [event for samples in self._chunks.take() for event in self._search(samples)]

    def close(self) -> list[Event]:
        """The events that were still waiting for more audio."""
        if self._closed:
            return []
        self._closed = True
        events = [event for samples in self._chunks.take(last=True) for event in self._search(samples)]
        self._competition.add(map(self._searchers.claim, self._live.close()))
        return events + self._competition.winners()

    def _search(self, samples: Samples) -> list[Event]:
        live, rate, numbers = self._live, self._rate, self._searchers.numbers
        before = live.settled.copy()
        if not (found := live.feed(samples)) and live.settled == before:
            return []
        self._competition.add(map(self._searchers.claim, found))
        events = self._competition.winners(dict(zip(numbers, np.divide(live.settled, rate), strict=True)))
        for competitor, claim in self._competition.awaited():
            live.expect(numbers.index(competitor), claim.horizon * rate, claim.event.offset * rate)
        return events


class _Searchers:
    """The detectors that listen at one rate, and whose sounds a recording can hold."""

    def __init__(
        self, detectors: Sequence["Detector"], rate: int, native_rate: int, file: str, channel: int | None
    ) -> None:
        self._detectors, self._rate, self._file, self._channel = detectors, rate, file, channel
        own = {n: each.matcher_for(native_rate) for n, each in enumerate(detectors) if each.rate == rate}
        self.numbers = [number for number, matcher in own.items() if matcher]
        self.matchers = [matcher for matcher in own.values() if matcher]
        for name in (detectors[number].name for number, matcher in own.items() if not matcher):
            message = f"{file or 'the audio'}: its sample rate is too low to hold {name}"
            warnings.warn(message, EarmarkWarning, stacklevel=3)

    def claim(self, match: Match) -> Claim:
        number, rate = self.numbers[match.matcher], self._rate
        low, high = (round(hertz * rate / RATE, 1) for hertz in self.matchers[match.matcher].band)
        place = self._file, match.start / rate, match.end / rate
        channel = self._channel or match.channel
        event = Event(*place, self._detectors[number].name, match.score, low, high, channel)
        return Claim(number, event, match.score, match.anchor / rate)


def _opened(source: Source, rate: int) -> tuple[int, Iterable[Samples]]:
    """The audio's own rate, which a stream shows only with its first chunk, and all its chunks at `rate`."""
    rates: list[int] = []
    chunks = source.channels(rate, rates.append)
    first = list(islice(chunks, 1))
    return rates[0], chain(first, chunks)


def _shared_rate(detectors: Sequence["Detector"]) -> int:
    if not detectors:
        raise EarmarkError("there is no detector to search with")
    if len({each.rate for each in detectors}) > 1:
        raise EarmarkError("these detectors listen at different rates, so they cannot share one stream")
    return detectors[0].rate
