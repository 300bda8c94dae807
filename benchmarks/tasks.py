"""The scripts' detection tasks, cut from folders of labelled recordings, as by `earmark benchmark`."""

import argparse
import warnings
from pathlib import Path

import numpy as np

from earmark.errors import EarmarkWarning
from earmark.listening.audio.decode import Samples, read
from earmark.listening.benchmark.folder import folder_tasks
from earmark.listening.benchmark.tasks import DetectionTask


def task_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER", help="labelled recordings")
    parser.add_argument("--label", action="append", default=[], help="this label alone; may be repeated")
    parser.add_argument("--shots", type=int, default=5)
    parser.add_argument("--tasks", type=int, default=1, help="the most tasks of a label")
    parser.add_argument("--unmarked", action="store_true")
    return parser


def tasks_in(folder: Path, given: argparse.Namespace) -> list[DetectionTask]:
    warnings.simplefilter("ignore", EarmarkWarning)
    by_label = folder_tasks(
        folder, shots=given.shots, marked=not given.unmarked, count=given.tasks, labels=given.label
    )
    return [task for tasks in by_label.values() for task in tasks]


def joined(tasks: list[DetectionTask], rate: int) -> Samples:
    """The recordings that the tasks search, one after another."""
    recordings = dict.fromkeys(recording.audio for task in tasks for recording in task.search)
    return np.concatenate([read(path, rate) for path in recordings])
