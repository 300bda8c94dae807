"""The audio that enrolment is given, read and checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from statistics import median_high

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Samples, joined
from earmark.listening.audio.excerpts import cut
from earmark.listening.audio.mel import RATE
from earmark.listening.audio.source import Source
from earmark.listening.detection.band import MarkedAudio, analysis_rate
from earmark.listening.detection.example import AFTER, BEFORE, Example
from earmark.listening.detection.matcher import Span
from earmark.listening.labels.event import Event
from earmark.listening.runtime.blocks import Band

SHORTEST_SOUND, LONGEST_SOUND = 0.0009, 40
LONGEST_UNMARKED = 120
"""All in seconds."""
HIGHEST_HZ = 500_000
MOST_EXAMPLES = 1_000
QUIETEST = 1.5 / 32_768
"""A recording that never moves further than the last bit of 16 is silent."""
SAMPLED_FOR_BAND = 9


@dataclass(frozen=True)
class ExampleRecording:
    source: Source
    title: str
    marks: Sequence[Event] = ()
    rejected: Sequence[Event] = ()

    @property
    def unmarked(self) -> bool:
        return not (self.marks or self.rejected)

    def whole(self, rate: int) -> Samples:
        """All of an unmarked example."""
        chunks, length = [], 0
        for chunk in self.source.chunks(rate):
            chunks.append(chunk)
            length += len(chunk)
            if length > LONGEST_UNMARKED * rate:
                advice = "cut it, or mark the sound in a label file"
                raise EarmarkError(
                    f"{self.title}: an unmarked example may last {LONGEST_UNMARKED} s; {advice}"
                )
        return self._audible(joined(chunks), rate, "")

    def examples(self, events: Sequence[Event], rate: int) -> Iterator[Example]:
        """These stretches, each from the channel that it names, in order of channel and onset."""
        for channel in sorted({event.channel or 0 for event in events}):
            source = replace(self.source, channel=self.source.channel or channel or None)
            yield from self._cut(source, [event for event in events if (event.channel or 0) == channel], rate)

    def _cut(self, source: Source, events: Sequence[Event], rate: int) -> Iterator[Example]:
        spans = sorted((round(event.onset * rate), round(event.offset * rate)) for event in events)
        wide = [(max(0, start - BEFORE), end + AFTER) for start, end in spans]
        pieces = cut(source.chunks(rate), wide)
        for (start, end), (origin, _), samples in zip(spans, wide, pieces, strict=False):
            if start - origin >= len(samples):
                raise EarmarkError(f"{self.title}: the label at {start / rate:g} s lies past its end")
            yield Example.cut(self.title, samples, start - origin, max(end, start + 1) - origin, rate, origin)

    def marked(self, rate: int) -> list[Example]:
        examples = list(self.examples(self.marks, rate))
        for example in examples:
            self._audible(example.samples, rate, f" at {example.onset:g} s")
        return examples

    def check(self) -> None:
        for event in (*self.marks, *self.rejected):
            where = f"{self.title}: the label at {event.onset:g} s"
            if not 0 <= event.onset < event.offset:
                raise EarmarkError(f"{where} has no length; mark where the sound starts and ends")
            if event.offset - event.onset > LONGEST_SOUND:
                raise EarmarkError(f"{where} lasts more than the limit of {LONGEST_SOUND} s")

    def _audible(self, samples: Samples, rate: int, where: str) -> Samples:
        if len(samples) < max(2, SHORTEST_SOUND * rate):
            raise EarmarkError(f"{self.title}: the example{where} is too short to learn from (under 1 ms)")
        if np.ptp(samples) <= 2 * QUIETEST:
            raise EarmarkError(f"{self.title}: the example{where} is silent")
        return samples


def recordings(
    sources: Sequence[Source], marks: Sequence[Event], rejected: Sequence[Event]
) -> list[ExampleRecording]:
    """Give each source the events that name it. Events that name none go to the arrays, one each."""
    arrays = [source for source in sources if not source.name]
    names = {source.name for source in sources}
    if len(sources) == 1:
        names.add("")
    if stranger := next((event for event in (*marks, *rejected) if event.file not in names), None):
        raise EarmarkError(f"{stranger.file or 'a label'}: is in the labels, but not among the recordings")

    def own(source: Source, events: Sequence[Event]) -> list[Event]:
        named = [event for event in events if event.file == source.name or len(sources) == 1]
        if source.name or len(arrays) == 1 or not named:
            return named
        if len(named) != len(arrays):
            raise EarmarkError(
                f"{len(arrays)} arrays need one label each, in order, but there are {len(named)}"
            )
        return [named[arrays.index(source)]]

    found = [
        ExampleRecording(source, source.name or f"array {number}", own(source, marks), own(source, rejected))
        for number, source in enumerate(sources, 1)
    ]
    if (count := len(marks) + sum(each.unmarked for each in found)) > MOST_EXAMPLES:
        raise EarmarkError(f"{count:,} examples are more than the limit of {MOST_EXAMPLES:,}")
    for recording in found:
        recording.check()
    return found


def box_of(given: Sequence[ExampleRecording]) -> Band | None:
    """The band that holds the marks' frequency boxes, if any has one."""
    boxes = [
        (mark.low_hz or 0, mark.high_hz or HIGHEST_HZ)
        for each in given
        for mark in each.marks
        if mark.low_hz or mark.high_hz
    ]
    return (min(low for low, _ in boxes), max(high for _, high in boxes)) if boxes else None


def rate_for(given: Sequence[ExampleRecording], box: Band | None) -> int:
    """The rate at which these examples should be analysed, judged from a few of those at the usual rate."""
    rates = [(each, each.source.native_rate or RATE) for each in given if each.marks or each.unmarked]
    rate = median_high(own for _, own in rates)
    if box and box[0] >= rate / 2:
        raise EarmarkError(f"the examples hold nothing above {rate / 2:,.0f} Hz, where the band lies")

    def excerpts(recording: ExampleRecording) -> Iterator[MarkedAudio]:
        if recording.unmarked:
            yield MarkedAudio(recording.whole(rate), None)
        for each in recording.examples(
            sorted(recording.marks, key=lambda mark: mark.onset)[:SAMPLED_FOR_BAND], rate
        ):
            yield MarkedAudio(each.surroundings, Span(each.start, each.end))

    usual = sorted((each for each, own in rates if own == rate), key=lambda each: each.title)
    return analysis_rate(list(islice(chain.from_iterable(map(excerpts, usual)), SAMPLED_FOR_BAND)), rate, box)
