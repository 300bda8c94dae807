"""The audio that enrolment is given, read and checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from earmark.audio.decode import Samples, joined
from earmark.audio.excerpts import cut
from earmark.audio.mel import RATE
from earmark.audio.source import Source
from earmark.detection.band import listening_rate
from earmark.detection.example import AFTER, BEFORE, Example
from earmark.errors import EarmarkError
from earmark.labels.event import Event

LONGEST_SOUND = 40
LONGEST_UNMARKED = 120
"""Both in seconds."""
SHORTEST_SAMPLES = RATE // 100
MOST_EXAMPLES = 1_000
QUIETEST = 1.5 / 32_768
"""A recording that never moves further than the last bit of 16 is silent."""
SAMPLED_FOR_BAND = 5


@dataclass(frozen=True)
class Recording:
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
        return self._audible(joined(chunks), "")

    def examples(self, events: Sequence[Event], rate: int) -> Iterator[Example]:
        """These stretches, in order of onset."""
        spans = sorted((round(event.onset * rate), round(event.offset * rate)) for event in events)
        wide = [(max(0, start - BEFORE), end + AFTER) for start, end in spans]
        pieces = cut(self.source.chunks(rate), wide)
        for (start, end), (origin, _), samples in zip(spans, wide, pieces, strict=False):
            if start - origin >= len(samples):
                raise EarmarkError(f"{self.title}: the label at {start / rate:g} s lies past its end")
            yield Example.cut(self.title, samples, start - origin, max(end, start + 1) - origin, rate, origin)

    def marked(self, rate: int) -> list[Example]:
        examples = list(self.examples(self.marks, rate))
        for example in examples:
            self._audible(example.samples, f" at {example.onset:g} s")
        return examples

    def check(self) -> None:
        for event in (*self.marks, *self.rejected):
            where = f"{self.title}: the label at {event.onset:g} s"
            if not 0 <= event.onset < event.offset:
                raise EarmarkError(f"{where} has no length; mark where the sound starts and ends")
            if event.offset - event.onset > LONGEST_SOUND:
                raise EarmarkError(f"{where} lasts more than the limit of {LONGEST_SOUND} s")

    def _audible(self, samples: Samples, where: str) -> Samples:
        if len(samples) < SHORTEST_SAMPLES:
            raise EarmarkError(f"{self.title}: the example{where} is too short to learn from (under 10 ms)")
        if np.ptp(samples) <= 2 * QUIETEST:
            raise EarmarkError(f"{self.title}: the example{where} is silent")
        return samples


def recordings(
    sources: Sequence[Source], marks: Sequence[Event], rejected: Sequence[Event]
) -> list[Recording]:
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
        Recording(source, source.name or f"array {number}", own(source, marks), own(source, rejected))
        for number, source in enumerate(sources, 1)
    ]
    if (count := len(marks) + sum(each.unmarked for each in found)) > MOST_EXAMPLES:
        raise EarmarkError(f"{count:,} examples are more than the limit of {MOST_EXAMPLES:,}")
    for recording in found:
        recording.check()
    return found


def rate_for(given: Sequence[Recording]) -> int:
    """The rate at which the model should hear these examples."""

    def natives() -> Iterator[tuple[Samples, int]]:
        for recording in [each for each in given if each.marks or each.unmarked][:SAMPLED_FOR_BAND]:
            rate = recording.source.native_rate or RATE
            if rate <= RATE:
                yield np.empty(0, np.float32), rate
            elif recording.unmarked:
                yield recording.whole(rate), rate
            else:
                marks = sorted(recording.marks, key=lambda event: event.onset)[:SAMPLED_FOR_BAND]
                for each in recording.examples(marks, rate):
                    yield each.surroundings[max(0, each.start - rate // 20) : each.end + rate // 20], rate

    return listening_rate(natives())
