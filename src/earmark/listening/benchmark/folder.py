"""A folder of recordings with label files, in any format that `earmark score` reads, as tasks."""

import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import duration, sample_rate
from earmark.listening.audio.find import audio_files
from earmark.listening.benchmark.tasks import FEWEST_TO_FIND, DetectionTask, LabelledRecording, build_tasks
from earmark.listening.labels.columns import NO_COLUMN
from earmark.listening.labels.compare import label_files
from earmark.listening.labels.event import Event, label_key
from earmark.listening.labels.pairing import Reference, pair
from earmark.listening.labels.read import Labels, read_labels, read_several

DCASE_LABEL = "q"
"""It stands for another sound in each recording."""


def read_folder(folder: Path, label_column: str | None = None) -> list[LabelledRecording]:
    """The recordings that the label files speak of. Nothing is known of any other, so it is left out."""
    if not folder.is_dir():
        raise EarmarkError(f"{folder}: not a folder; give one that holds recordings and their label files")
    paths = [str(path) for path in audio_files([folder])]
    tables = read_several(_truth_files(folder), label_column)
    references = [Reference(table.path, name) for table in tables for name in table.files or [""]]
    paired = pair(references, paths, sole=len(tables) == 1)
    if not paired:
        raise EarmarkError(
            f"{folder}: no label file belongs to a recording there; name each after its recording, "
            "or give it a file column"
        )
    lost = [f"{each.name or 'its recording'} ({each.table})" for each in references if each not in paired]
    _warn_of(lost, f"{folder}: left out the labels of what is not there")
    mentioned = set(paired.values())
    advice = "a row with only its name, or an empty label file, says that one has no events"
    _warn_of([p for p in paths if p not in mentioned], f"{folder}: left out unlabelled recordings ({advice})")

    events, uncertain = (_by_recording(tables, paired, kind) for kind in ("events", "uncertain"))
    return [_recording(Path(path), events[path], uncertain[path]) for path in paths if path in mentioned]


def folder_tasks(
    folder: Path,
    *,
    shots: int = 5,
    marked: bool = True,
    count: int = 5,
    seed: int = 0,
    labels: Sequence[str] = (),
    label_column: str | None = None,
) -> dict[str, list[DetectionTask]]:
    """Up to `count` tasks for each label that has enough events. A label's do not depend on the others."""
    recordings = read_folder(folder, label_column)
    sounds: dict[str, tuple[str, str, list[LabelledRecording]]] = {}
    for recording in recordings:
        for label in dict.fromkeys(event.label for event in recording.events):
            name, search = label, recordings
            if label_key(label) == DCASE_LABEL and isinstance(recording.audio, Path):
                name, search = recording.audio.relative_to(folder).as_posix(), [recording]
            sounds.setdefault(label_key(name), (name, label, search))
    if missing := [label for label in labels if label_key(label) not in sounds]:
        raise EarmarkError(
            f"{folder}: has no label {missing[0]!r}, only {_some(s[0] for s in sounds.values())}"
        )

    tasks = {}
    for key in sorted(set(map(label_key, labels)) or sounds):
        name, label, search = sounds[key]
        random = np.random.default_rng([seed, zlib.crc32(key.encode(errors="backslashreplace"))])
        tasks[name] = build_tasks(search, label, shots=shots, marked=marked, count=count, random=random)
    enough = (
        f"{shots + FEWEST_TO_FIND} events ({shots} with a length to learn from, {FEWEST_TO_FIND} to find)"
    )
    if not any(tasks.values()):
        raise EarmarkError(f"{folder}: no label has {enough}")
    _warn_of([name for name, own in tasks.items() if not own], f"{folder}: left out labels without {enough}")
    return {name: own for name, own in tasks.items() if own}


def _truth_files(folder: Path) -> list[Path]:
    """Notes and earlier detections often lie beside the labels. A faulty label file is still an error."""
    truth, others = [], []
    for path in label_files([folder]):
        try:
            table = read_labels(path, NO_COLUMN)
        except EarmarkError as error:
            if "is not a label file" not in str(error):
                raise
            others.append((path, error))
            continue
        if table.events and not table.is_review and all(event.score is not None for event in table.events):
            others.append((path, EarmarkError(f"{path}: has scores, as detections do, so is not the truth")))
        else:
            truth.append(path)
    if not truth:
        raise others[0][1]
    _warn_of([str(path) for path, _ in others], f"{folder}: passed over what are not labels")
    return truth


def _by_recording(tables: list[Labels], paired: dict[Reference, str], kind: str) -> dict[str, list[Event]]:
    """An event that two label files hold counts once."""
    found: dict[str, dict[tuple[object, ...], Event]] = defaultdict(dict)
    for table in tables:
        for event in getattr(table, kind):
            if path := paired.get(Reference(table.path, event.file)):
                same = round(event.onset, 3), round(event.offset, 3), label_key(event.label)
                found[path].setdefault(same, replace(event, file=path))
    return defaultdict(list, {path: list(events.values()) for path, events in found.items()})


def _recording(path: Path, events: list[Event], uncertain: list[Event]) -> LabelledRecording:
    seconds = duration(path)
    if late := next((event for event in events if event.onset > seconds), None):
        raise EarmarkError(f"{path}: lasts {seconds:g} s, but has a label at {late.onset:g} s")
    return LabelledRecording(path, sample_rate(path), seconds, events, uncertain)


def _warn_of(names: Sequence[str], problem: str) -> None:
    if names:
        warnings.warn(f"{problem}: {_some(names)}", EarmarkWarning, stacklevel=3)


def _some(names: Iterable[str], most: int = 8) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if listed[most:] else "")
