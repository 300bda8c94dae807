"""A served model put through the validation tasks, by the same calls that a listener's commands make."""

import time
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earmark.audio.mel import RATE
from earmark.classification.head import probabilities
from earmark.corpora.corpus import Corpus
from earmark.detection.enrol import enroll
from earmark.errors import EarmarkWarning
from earmark.evaluation.intervals import mean_and_interval
from earmark.labels.scoring import score_events
from earmark.progress import track
from earmark.registry.gate import Tasks, Trial
from earmark.registry.tasks import LABEL, QUERIES, Validation
from earmark.runtime.model import Model

LOWEST_SCORE = 0.01


def trial(folder: Path, validation: Validation, tasks: Tasks) -> Trial:
    model = Model.load(folder)
    numbers = track(range(tasks.recordings), "detection tasks")
    precisions, speeds = np.array([_detect(model, validation, number) for number in numbers]).T
    accuracy = _classify(model, validation, tasks.episodes)
    return Trial(accuracy, precisions, float(np.median(speeds)), megabytes(folder))


def figures(folder: Path, corpus: Corpus, tasks: Tasks) -> dict[str, float]:
    """A trial in brief. Speed is left out, so that the same model always gives the same figures."""
    validation, brief = Validation(corpus), {"megabytes": megabytes(folder)}
    if validation.usable:
        scores = trial(folder, validation, tasks)
        brief |= {"ways": validation.ways, "episodes": tasks.episodes, "recordings": tasks.recordings}
        brief["accuracy"], brief["accuracy_interval"] = mean_and_interval(scores.accuracy)
        brief["detection_ap"], brief["detection_ap_interval"] = mean_and_interval(scores.average_precision)
    return brief


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6


def _classify(model: Model, validation: Validation, episodes: int) -> NDArray[np.float64]:
    """Accuracy: (episode,)."""
    embedded: dict[int, NDArray[np.float32]] = {}
    for clips in validation.classes:
        embedded |= zip(
            clips, model.embed_clips([validation.clips.read(clip) for clip in clips]), strict=True
        )
    ways, accuracies = range(validation.ways), []
    for episode in validation.episodes(episodes):
        examples, queries = (
            np.stack([embedded[int(c)] for c in part.flat]) for part in np.hsplit(episode, [1])
        )
        answers = probabilities(model, examples, ways, queries).argmax(axis=1)
        accuracies.append(np.mean(answers == np.repeat(ways, QUERIES)))
    return np.array(accuracies)


def _detect(model: Model, validation: Validation, number: int) -> tuple[float, float]:
    """One task's average precision, and the seconds of audio scanned in a second of processor time.

    Unlike the clock, that does not count against a model what else the machine is doing.
    """
    task = validation.detection_task(number)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", EarmarkWarning)  # examples of one class often disagree
        detector = enroll(task.examples, name=LABEL, labels=task.marks, model=model, rate=RATE)
    started = time.process_time()
    events = detector.detect(task.recording, threshold=LOWEST_SCORE, rate=RATE)
    speed = len(task.recording) / RATE / (time.process_time() - started)
    return score_events(events, task.truth).average_precision or 0.0, speed
