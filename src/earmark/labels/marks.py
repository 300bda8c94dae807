"""What a label file says about one sound, for enrolment."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from earmark.audio.find import audio_files
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.labels.event import Event
from earmark.labels.locate import among, nearby
from earmark.labels.read import Labels


class Marks(NamedTuple):
    recordings: list[Path]
    """The marked ones, whose paths the events bear, and any unmarked examples."""
    events: list[Event]
    rejected: list[Event]
    uncertain: list[Event]


def marks_for(labels: Labels, given: Sequence[Path], label: str | None, name: str | None) -> Marks:
    """The marks on the given files and folders. With none given, or from a review, on all that it names.

    Of several labels, `label` is taken, or else the one that is the detector's `name`.
    """
    recordings = audio_files(given)
    paired = among(labels, recordings)
    everywhere = labels.is_review or not given
    events, rejected = (
        [event for event in group if everywhere or event.file in paired]
        for group in (labels.events, labels.rejected)
    )
    if not (events or rejected):
        raise EarmarkError(f"{labels.path}: {_why_nothing(labels, recordings)}")
    chosen = _chosen(labels.path, [*events, *rejected], label, name)
    events, rejected = ([e for e in group if e.label.casefold() == chosen] for group in (events, rejected))
    names = dict.fromkeys(event.file for event in (*events, *rejected))
    paths = {file: paired.get(file) or nearby(labels, file) for file in names}

    # A folder is only somewhere to look, but a file named outright is meant as an example.
    unmarked = [path for path in recordings if path in given and path not in paired.values()]
    for path in [] if labels.is_review else unmarked:
        message = f"{path}: is not in {labels.path}, so it is taken to hold the sound once, unmarked"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    groups = events, rejected, [event for event in labels.uncertain if event.file in paths]
    placed = ([replace(event, file=str(paths[event.file])) for event in group] for group in groups)
    return Marks([*dict.fromkeys(paths.values()), *unmarked], *placed)


def _chosen(path: Path, events: Sequence[Event], label: str | None, name: str | None) -> str:
    present = {event.label.casefold(): event.label for event in events}
    if label is None and len(present) == 1:
        return next(iter(present))
    wanted = name if label is None else label
    if wanted is not None and wanted.casefold() in present:
        return wanted.casefold()
    problem = "marks several sounds" if label is None else f"has no label {label!r} on these recordings"
    listed = ", ".join(map(repr, list(present.values())[:12]))
    raise EarmarkError(f"{path}: {problem}; choose one of {listed} with --label")


def _why_nothing(labels: Labels, recordings: Sequence[Path]) -> str:
    if labels.is_review:
        return "no event in it has been confirmed or rejected"
    if not labels.events:
        return "marks no events"
    if not (file := labels.events[0].file):
        return "does not say which of the recordings it belongs to; give that one alone"
    return f"marks none of the recordings given: it has {file}, and not {recordings[0]}"
