"""The task builder. As in DCASE Task 5, consecutive events are the examples, and the rest is searched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from earmark.listening.audio.decode import Samples, Seconds
from earmark.listening.labels.event import Event, label_key

FEWEST_TO_FIND = 5
CONTEXT = {True: 10.0, False: 1.0}
"""The most seconds kept on either side of a marked example, and of an unmarked one."""


@dataclass(frozen=True, eq=False)
class LabelledRecording:
    """A recording in which every event of every label is marked."""

    audio: Path | Samples
    rate: int
    seconds: Seconds
    events: Sequence[Event]
    uncertain: Sequence[Event] = ()


@dataclass(frozen=True)
class Excerpt:
    """A stretch of a recording that is given to enrolment, and so is not searched."""

    recording: LabelledRecording
    start: Seconds
    end: Seconds
    examples: Sequence[Event]

    def holds(self, event: Event) -> bool:
        return self.start <= (event.onset + event.offset) / 2 <= self.end


@dataclass(frozen=True)
class DetectionTask:
    label: str
    marked: bool
    """Whether enrolment is told where the examples lie in their excerpts."""
    support: Sequence[Excerpt]
    search: Sequence[LabelledRecording]

    @property
    def shots(self) -> int:
        return sum(len(excerpt.examples) for excerpt in self.support)

    @property
    def seconds(self) -> Seconds:
        """Of the audio that is searched."""
        given = sum(excerpt.end - excerpt.start for excerpt in self.support)
        return sum(recording.seconds for recording in self.search) - given

    def searched(self, recording: LabelledRecording, events: Sequence[Event]) -> list[Event]:
        """Those of a recording's events that lie outside the support."""
        given = [excerpt for excerpt in self.support if excerpt.recording is recording]
        return [event for event in events if not any(excerpt.holds(event) for excerpt in given)]


def labelled(events: Sequence[Event], label: str) -> list[Event]:
    """In order of time."""
    key = label_key(label)
    return sorted((e for e in events if label_key(e.label) == key), key=lambda e: (e.onset, e.offset))


def build_tasks(
    recordings: Sequence[LabelledRecording],
    label: str,
    *,
    shots: int,
    marked: bool,
    count: int,
    random: np.random.Generator,
) -> list[DetectionTask]:
    """Up to `count` tasks, each with other examples. None leaves fewer than FEWEST_TO_FIND events to find.

    The label's events are taken recording by recording, in a drawn order. Runs of them that share no event
    come first, from a drawn start.
    """
    order = [recordings[at] for at in random.permutation(len(recordings))]
    own = {recording: labelled(recording.events, label) for recording in order}
    usable = [(each, event) for each in order for event in own[each] if event.offset > event.onset]
    if len(usable) < shots:
        return []
    starts = np.arange(len(usable) - shots + 1)
    starts = random.permutation(starts)
    starts = starts[np.argsort((starts - starts[0]) % shots, kind="stable")]
    tasks: list[DetectionTask] = []
    for start in starts:
        run = usable[start : start + shots]
        support = [
            excerpt
            for recording in dict.fromkeys(each for each, _ in run)
            for excerpt in _excerpts(recording, [e for each, e in run if each is recording], label, marked)
        ]
        task = DetectionTask(label, marked, support, recordings)
        if sum(len(task.searched(each, own[each])) for each in order) >= FEWEST_TO_FIND:
            tasks.append(task)
        if len(tasks) == count:
            break
    return tasks


def _excerpts(recording: LabelledRecording, run: list[Event], label: str, marked: bool) -> Iterator[Excerpt]:
    """The audio round the examples, up to half-way to the next event that must stay out.

    Marked examples that lie close share an excerpt, with whatever other sounds fall between them. An
    unmarked one has its own, which stops short of every other labelled sound, as a person would cut it.
    """
    context = CONTEXT[marked]
    breaks = [
        at for at, (a, b) in enumerate(pairwise(run), 1) if not marked or b.onset - a.offset > 2 * context
    ]
    neighbours = labelled(recording.events, label) if marked else [*recording.events, *recording.uncertain]
    for first, last in pairwise([0, *breaks, len(run)]):
        examples = run[first:last]
        onset, offset = examples[0].onset, max(event.offset for event in examples)
        before = [min(onset, (e.offset + onset) / 2) for e in neighbours if e.onset < onset]
        after = [max(offset, (e.onset + offset) / 2) for e in neighbours if e.offset > offset]
        start, end = max([0, onset - context, *before]), min([recording.seconds, offset + context, *after])
        yield Excerpt(recording, start, end, examples)
