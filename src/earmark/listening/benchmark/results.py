"""The scorer. A task goes through the calls that `earmark enroll`, `detect` and `score` make."""

import re
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.benchmark.tasks import DetectionTask, Excerpt, LabelledRecording, labelled
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.scan import scan
from earmark.listening.labels.event import Event
from earmark.listening.labels.scoring import score_events
from earmark.listening.runtime.model import Model

THRESHOLD = 0.5
"""That of `earmark detect`."""
LOWEST_SCORE = 0.01
"""Average precision ranks the detections down to this."""
METRICS = ("ap", "f1", "false_alarms_per_hour")


@dataclass(frozen=True)
class TaskResult:
    label: str
    marked: bool
    shots: int
    events: int
    """That there were to find."""
    ap: float
    f1: float
    false_alarms_per_hour: float


def run_tasks(tasks: Sequence[DetectionTask], model: Model) -> list[TaskResult]:
    """A recording that several of the tasks search is scanned once.

    A task whose examples are refused finds nothing, with a warning. If all are, that is an error.
    """
    searchers, refusals = defaultdict(list), []
    for number, task in enumerate(tasks):
        try:
            detector = enrolled(task, model, name=str(number))
        except EarmarkError as error:
            refusals.append((task, error))
            continue
        for recording in task.search:
            searchers[recording].append(detector)
    if refusals and not searchers:
        raise refusals[0][1]
    for task, refusal in refusals:
        message = f"{task.label}: a task scores 0, because its examples were refused: {refusal}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)

    found: dict[tuple[int, LabelledRecording], list[Event]] = defaultdict(list)
    for recording, searching in searchers.items():
        rate = None if isinstance(recording.audio, Path) else recording.rate
        for event in scan(searching, recording.audio, threshold=LOWEST_SCORE, rate=rate):
            found[int(event.label), recording].append(event)
    return [
        score_task(task, [found[number, recording] for recording in task.search])
        for number, task in enumerate(tasks)
    ]


def score_task(
    task: DetectionTask, detections: Sequence[Sequence[Event]], threshold: float = THRESHOLD
) -> TaskResult:
    """detections: for each recording of the search. Those in the support count neither way."""

    def searched(events: Sequence[Sequence[Event]]) -> list[Event]:
        return [
            replace(event, file=str(number))
            for number, (recording, own) in enumerate(zip(task.search, events, strict=True))
            for event in task.searched(recording, own)
        ]

    truth = searched([labelled(recording.events, task.label) for recording in task.search])
    doubt = searched([labelled(recording.uncertain, task.label) for recording in task.search])
    scores = score_events(searched(detections), truth, doubt, threshold=threshold)
    false_alarms = (scores.detections - scores.hits) * 3_600 / max(task.seconds, 1e-3)
    figures = scores.average_precision or 0.0, scores.f1, false_alarms
    return TaskResult(task.label, task.marked, task.shots, scores.references, *figures)


def enrolled(task: DetectionTask, model: Model, name: str) -> Detector:
    """From a file for each excerpt, at its recording's own rate, so that nothing else can be learnt from."""
    with support_files(task.support) as files, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "|".join(map(re.escape, files)), EarmarkWarning)  # of our own files
        marks = [mark for file, excerpt in files.items() for mark in _marks(excerpt, file)]
        return enroll(list(files), name=name, labels=marks if task.marked else None, model=model)


@contextmanager
def support_files(support: Sequence[Excerpt]) -> Iterator[dict[str, Excerpt]]:
    """A file for each excerpt. An error in the block names the recording and the place instead."""
    from scipy.io import wavfile

    with tempfile.TemporaryDirectory() as scratch:
        files = {str(Path(scratch, f"{number}.wav")): excerpt for number, excerpt in enumerate(support)}
        by_source: dict[tuple[LabelledRecording, int | None], dict[str, Excerpt]] = defaultdict(dict)
        for file, excerpt in files.items():
            channels = {example.channel for example in excerpt.examples}
            by_source[excerpt.recording, channels.pop() if len(channels) == 1 else None][file] = excerpt
        for (recording, channel), own in by_source.items():
            audio, rate, spans = recording.audio, recording.rate, [(e.start, e.end) for e in own.values()]
            pieces = (
                excerpts(audio, spans, rate, channel)
                if isinstance(audio, Path)
                else (audio[round(start * rate) : round(end * rate)] for start, end in spans)
            )
            for file, samples in zip(own, pieces, strict=True):
                wavfile.write(file, rate, samples)
        try:
            yield files
        except EarmarkError as error:
            message = str(error)
            for file, excerpt in files.items():
                source = excerpt.recording.audio if isinstance(excerpt.recording.audio, Path) else "a scene"
                message = message.replace(file, f"{source}, in the excerpt from {excerpt.start:g} s")
            raise EarmarkError(message) from error


def _marks(excerpt: Excerpt, file: str) -> Iterator[Event]:
    """On the excerpt's clock. Its file is mono."""
    for event in excerpt.examples:
        onset, offset = event.onset - excerpt.start, min(excerpt.end, event.offset) - excerpt.start
        yield replace(event, file=file, onset=onset, offset=offset, channel=None)
