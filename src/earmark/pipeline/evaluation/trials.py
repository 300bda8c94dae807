"""A served model put through the validation tasks, by the same calls that a listener's commands make."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from earmark.listening.benchmark.folder import folder_tasks
from earmark.listening.benchmark.intervals import stated_interval
from earmark.listening.benchmark.results import TaskResult, enrolled, run_tasks
from earmark.listening.benchmark.summary import summarise
from earmark.listening.benchmark.tasks import DetectionTask
from earmark.listening.classification.head import probabilities
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.evaluation import generated
from earmark.pipeline.evaluation.detection import ALL, CONDITIONS, by_condition, measure_detection, scenes
from earmark.pipeline.evaluation.soundscapes import ClassSample
from earmark.pipeline.fewshot.episodes import draw_many
from earmark.pipeline.settings import Settings
from earmark.progress import track

WAYS, QUERIES = 5, 5
KINDS, OWN = "kinds", "own recordings"
GENERATED = {"brief calls": generated.calls, "words": generated.words, "tunes": generated.tunes}


class Tasks(Settings):
    """How many validation tasks a served model is given."""

    episodes: int = Field(500, ge=2, le=100_000)
    """1-shot classification episodes on the validation classes."""
    recordings: int = Field(128, ge=2, le=10_000)
    """Detection tasks for each sort of sound: the validation classes, brief calls, words and tunes."""


@dataclass(frozen=True)
class Trial:
    detection: Mapping[str, Sequence[TaskResult]]
    """By sort of sound."""
    accuracy: Sequence[float]
    """Of each classification episode. There are none without validation classes."""
    ways: int
    speed: float
    megabytes: float
    own: Sequence[TaskResult] = ()
    """On the team's recordings. They are a group apart, since their chance level is unknown."""

    def groups(self) -> dict[str, Sequence[TaskResult]]:
        """The detection tasks all together, by sort of sound, and by how the examples were given."""
        every = [result for results in self.detection.values() for result in results]
        return {ALL: every, **self.detection, **({OWN: self.own} if self.own else {}), **by_condition(every)}


def trial(
    folder: Path,
    corpus: Corpus,
    tasks: Tasks,
    *,
    classes: bool = True,
    own: Sequence[Sequence[DetectionTask]] = (),
) -> Trial:
    """The corpus gives the backgrounds and, if `classes` and it has enough, the validation classes."""
    model, backgrounds = Model.load(folder), corpus.extra("backgrounds")
    sample = ClassSample(corpus.clips("validation"))
    classes = classes and sample.usable
    families = {KINDS: sample.family, **GENERATED} if classes else GENERATED
    return Trial(
        {
            name: measure_detection(model, name, family, backgrounds, tasks.recordings)
            for name, family in families.items()
        },
        _classify(model, sample, tasks.episodes) if classes else [],
        min(WAYS, len(sample.members)),
        median(_speed(model, name, backgrounds) for name in GENERATED),
        sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6,
        [result for batch in track(own, "Own recordings") for result in run_tasks(batch, model)],
    )


def own_tasks(folder: Path, count: int) -> list[list[DetectionTask]]:
    """About `count`, shared evenly among the conditions and the labels, in batches that share a scan."""
    batches: list[list[DetectionTask]] = []
    most = -(-count // len(CONDITIONS))
    for marked, shots in CONDITIONS:
        by_label = folder_tasks(folder, shots=shots, marked=marked, count=most)
        batches += [tasks[: -(-most // len(by_label))] for tasks in by_label.values()]
    return batches


def figures(folder: Path, corpus: Corpus, tasks: Tasks) -> dict[str, float]:
    """A trial in brief. Speed is left out, so that the same model always gives the same figures."""
    scores = trial(folder, corpus, tasks)
    brief: dict[str, float | None] = {"megabytes": scores.megabytes}
    if scores.accuracy:
        brief |= {"ways": scores.ways, "episodes": tasks.episodes, "accuracy": fmean(scores.accuracy)}
        brief["accuracy_interval"] = stated_interval(scores.accuracy)
    for group in (ALL, *scores.detection):
        summary = summarise(scores.groups()[group])
        brief |= {figure_name(group, column): value for column, value in summary.items()}
    return {name: value for name, value in brief.items() if value is not None}


def figure_name(group: str, column: str) -> str:
    return f"detection_{column}" if group == ALL else f"detection/{group.replace(' ', '_')}/{column}"


def episodes(sample: ClassSample, count: int) -> NDArray[np.int64]:
    """Clips, (episode, way, 1 + query): the example of each class, then its queries."""
    ways = min(WAYS, len(sample.members))
    drawn = draw_many(list(sample.members.values()), ways, 1, QUERIES, count)
    return np.dstack([drawn.support, drawn.queries.reshape(count, ways, QUERIES)])


def _classify(model: Model, sample: ClassSample, count: int) -> list[float]:
    embedded: dict[int, NDArray[np.float32]] = {}
    for clips in sample.members.values():
        embedded |= zip(clips, model.embed_clips([sample.clips.read(clip) for clip in clips]), strict=True)
    accuracies = []
    for episode in episodes(sample, count):
        examples, queries = (
            np.stack([embedded[int(c)] for c in part.flat]) for part in np.hsplit(episode, [1])
        )
        ways = range(len(episode))
        answers = probabilities(model, examples, ways, queries).argmax(axis=1)
        accuracies.append(float(np.mean(answers == np.repeat(ways, QUERIES))))
    return accuracies


def _speed(model: Model, name: str, backgrounds: Clips | None) -> float:
    """Seconds of audio scanned in a second of processor time, with one detector.

    Unlike the clock, that does not count against a model what else the machine is doing.
    """
    (task,) = next(scenes(name, GENERATED[name], backgrounds, 1))
    detector = enrolled(task, model, name)
    started = time.process_time()
    for recording in task.search:
        detector.detect(recording.audio, rate=recording.rate)
    return sum(recording.seconds for recording in task.search) / (time.process_time() - started)
