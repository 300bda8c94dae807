"""A served model as a detector, on soundscapes. Every model meets the same tasks."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import count, cycle

import numpy as np

from earmark.benchmark.results import TaskResult, run_tasks
from earmark.benchmark.tasks import DetectionTask, build_tasks
from earmark.corpora.corpus import Clips
from earmark.evaluation.generated import FamilyMaker
from earmark.evaluation.soundscapes import soundscape
from earmark.progress import track
from earmark.runtime.model import Model

ALL = "all tasks"
SOUNDS, TAKES = 4, 5
"""In one recording: so many takes of each of so many sounds."""
CONDITIONS = ((True, 5), (False, 1), (False, 5), (True, 1))
"""Whether the examples are marked, and how many there are."""


def scenes(
    name: str, family: FamilyMaker, backgrounds: Clips | None, tasks: int
) -> Iterator[list[DetectionTask]]:
    """The tasks of each scene: two recordings of one family of sounds, in different rooms and backgrounds.

    Each sound is the target of one task and a distractor in the others. The CONDITIONS take turns.
    """
    conditions = cycle(CONDITIONS)
    for number in count():
        if tasks <= 0:
            return
        random = np.random.default_rng([zlib.crc32(name.encode()), number])
        sounds = {f"{name} {n}": takes for n, takes in enumerate(family(SOUNDS, 2 * TAKES, random), 1)}
        recordings = [
            soundscape({label: takes[half] for label, takes in sounds.items()}, backgrounds, random)
            for half in (slice(TAKES), slice(TAKES, None))
        ]
        yield [
            task
            for label, (marked, shots) in zip(list(sounds)[:tasks], conditions, strict=False)
            for task in build_tasks(recordings, label, shots=shots, marked=marked, count=1, random=random)
        ]
        tasks -= len(sounds)


def measure_detection(
    model: Model, name: str, family: FamilyMaker, backgrounds: Clips | None, tasks: int
) -> list[TaskResult]:
    batches = track(scenes(name, family, backgrounds, tasks), f"Detecting {name}", -(-tasks // SOUNDS))
    return [result for batch in batches for result in run_tasks(batch, model)]


def by_condition(results: Sequence[TaskResult]) -> dict[str, list[TaskResult]]:
    """Under names such as "marked, 5 shots". A condition without a task is left out."""
    groups = {
        f"{'marked' if marked else 'unmarked'}, {shots} shot{'s' * (shots > 1)}": [
            result for result in results if (result.marked, result.shots) == (marked, shots)
        ]
        for marked, shots in sorted(CONDITIONS, reverse=True)
    }
    return {name: own for name, own in groups.items() if own}
