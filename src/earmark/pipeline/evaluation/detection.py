"""A served model as a detector, on soundscapes. Every model meets the same tasks."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from typing import Any

import numpy as np

from earmark.listening.benchmark.results import TaskResult, run_tasks
from earmark.listening.benchmark.summary import summarise
from earmark.listening.benchmark.tasks import DetectionTask, build_tasks
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Clips, Corpus, Split
from earmark.pipeline.corpora.lineage import Lineage, require_novel
from earmark.pipeline.evaluation.generated import FamilyMaker
from earmark.pipeline.evaluation.soundscapes import ClassSample, soundscape
from earmark.progress import track

ALL, IN_DOMAIN = "all tasks", "in domain"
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


def held_out_rows(model: Model, corpus: Corpus, split: Split, tasks: int) -> list[dict[str, Any]]:
    """On classes that the model never trained on: all the tasks, then each condition."""
    clips = corpus.clips(split)
    require_novel(Lineage.model_validate(model.about["lineage"]), clips.classes)
    if not (sample := ClassSample(clips)).usable:
        return []
    results = measure_detection(model, f"{split} classes", sample.family, corpus.extra("backgrounds"), tasks)
    return [
        {"group": group, **summarise(own)} for group, own in {ALL: results, **by_condition(results)}.items()
    ]


def domain_rows(model: Model, corpus: Corpus, tasks: int) -> list[dict[str, Any]]:
    """The test classes that lie in no domain, then each domain, with how many of its classes were trained on.

    A domain's classes include those related to it.
    """
    if not corpus.domains:
        return []
    trained = set(model.about["lineage"]["classes"])
    classes = {domain: set(corpus.domain_classes(domain)) for domain in corpus.domains}
    home = set(corpus.classes("test")).difference(*classes.values())
    sets = [(IN_DOMAIN, corpus.clips("test"), home)]
    sets += [(domain, corpus.domain(domain), own) for domain, own in classes.items()]
    rows = []
    for name, clips, own in sets:
        if (sample := ClassSample(clips, among=own)).usable:
            results = measure_detection(model, name, sample.family, corpus.extra("backgrounds"), tasks)
            rows.append(
                {"domain": name, "classes": len(own), "trained_on": len(own & trained), **summarise(results)}
            )
    return rows
