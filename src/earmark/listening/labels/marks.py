"""What a label file says about one sound, for enrolment."""

import warnings
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.find import audio_files
from earmark.listening.labels.event import UNNAMED, Event, label_key
from earmark.listening.labels.locate import Locator, MissingRecording
from earmark.listening.labels.pairing import Disk, Reference
from earmark.listening.labels.read import Labels

MOST_OTHERS = 64
"""A detector keeps the audio of its negatives, so it takes only so many."""


class Marks(NamedTuple):
    recordings: list[Path]
    """The marked ones, whose paths the events bear, and any unmarked examples."""
    events: list[Event]
    rejected: list[Event]
    others: list[Event]
    """Some events of the other labels, in which this sound is not marked."""


def marks_for(
    labels: Labels, given: Sequence[Path], label: str | None, names: Sequence[str], improving: bool = False
) -> Marks:
    """The marks on the given files and folders. With none given, or from a review, on all that it names.

    Of several labels, `label` is taken, or else the first of the detector's `names` that the file uses.
    A detector that is being improved learns no other sound than its own unless `label` says so.
    """
    recordings = audio_files(given)
    locator = Locator(labels, recordings, given)
    paired = locator.among
    everywhere = labels.is_review or not given
    events, rejected = (
        [event for event in group if everywhere or event.file in paired]
        for group in (labels.events, labels.rejected)
    )
    if not (events or rejected):
        raise EarmarkError(f"{labels.path}: {_why_nothing(labels, recordings)}")
    if label is None:
        label = _own_label(labels, [*events, *rejected], names, improving)
    for name in names if label is None else ():
        labels.check_all_are(name)
    chosen = _chosen(labels, [*events, *rejected], label)
    # A review's other labels may be other detectors of the same sound, and it rejects what is wrong outright.
    others = [] if labels.is_review else _others(events, labels.uncertain, chosen)
    events, rejected = ([e for e in group if label_key(e.label) == chosen] for group in (events, rejected))
    paths = _located(locator, [*events, *rejected], others)

    # A folder is only somewhere to look, but a file named outright is meant as an example.
    unmarked = [path for path in recordings if path in given and path not in paired.values()]
    for path in [] if labels.is_review else unmarked:
        message = f"{path}: is not in {labels.path}, so it is taken to hold the sound once, unmarked"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    groups = events, rejected, others
    placed = ([replace(e, file=str(paths[e.file])) for e in group if e.file in paths] for group in groups)
    return Marks([*dict.fromkeys(paths.values()), *unmarked], *placed)


def sounds_in(
    labels: Labels, given: Sequence[Path], only: Sequence[str], known: Collection[str]
) -> list[str]:
    """The labels that there is something to learn about, on the given files and folders or else anywhere.

    Rejections alone can improve a detector whose label's key is `known`, but cannot make one.
    """
    recordings = audio_files(given)
    paired = Locator(labels, recordings, given).among
    if strangers := [path for path in given if not path.is_dir() and path not in paired.values()]:
        raise EarmarkError(f"{strangers[0]}: is not in {labels.path}, so which sound it holds is not known")
    marks = [*labels.events, *(event for event in labels.rejected if label_key(event.label) in known)]
    marks = [event for event in marks if labels.is_review or not given or event.file in paired]
    present = {label_key(event.label): event.label for event in reversed(marks)}
    if not present:
        raise EarmarkError(f"{labels.path}: {_why_nothing(labels, recordings)}")
    if only:
        return list(dict.fromkeys(present[_chosen(labels, marks, label)] for label in only))
    if "" in present and len(present) == 1:
        raise EarmarkError(f"{labels.path}: names no sound; write one detector, with -o NAME.earmark")
    if "" in present:
        warnings.warn(f"{labels.path}: its marks without a label are skipped", EarmarkWarning, stacklevel=3)
    return sorted(filter(None, present.values()))


def _others(events: Sequence[Event], uncertain: Sequence[Event], chosen: str) -> list[Event]:
    """As many of each other label. One that overlaps the sound holds it, and one without a name may be it."""
    own, by_label = defaultdict(list), defaultdict(list)
    for event in (*events, *uncertain):
        if label_key(event.label) == chosen:
            own[event.file].append(event)
    for event in Random(0).sample(events, len(events)):
        if (key := label_key(event.label)) != chosen and key not in UNNAMED:
            by_label[key].append(event)
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_label.values())))
    apart = (e for e in in_turn if not any(o.onset < e.offset and e.onset < o.offset for o in own[e.file]))
    return list(islice(apart, MOST_OTHERS))


def _located(locator: Locator, marks: Sequence[Event], others: Sequence[Event]) -> dict[str, Path]:
    """A recording that is missing costs only its own marks, unless all are."""
    paths, missing = {}, []
    for file in dict.fromkeys(event.file for event in (*marks, *others)):
        try:
            paths[file] = locator.find(file)
        except MissingRecording as error:
            missing.append(error)
    if not any(event.file in paths for event in marks):
        raise missing[0]
    for problem in missing:
        warnings.warn(f"{problem}; its marks are skipped", EarmarkWarning, stacklevel=4)
    return paths


def _own_label(labels: Labels, marks: Sequence[Event], names: Sequence[str], improving: bool) -> str | None:
    used = {label_key(event.label) for event in (*labels.events, *labels.rejected, *labels.uncertain)}
    own = next((name for name in names if label_key(name) in used), None)
    if own is None and improving and not UNNAMED.issuperset(label_key(event.label) for event in marks):
        return names[-1]
    return own


def _chosen(labels: Labels, marks: Sequence[Event], label: str | None) -> str:
    present = {label_key(event.label): event.label for event in marks}
    if label is None and len(present) == 1:
        return next(iter(present))
    if label is not None and label_key(label) in present:
        return label_key(label)
    if label is None:
        problem = "marks several sounds"
    elif labels.is_review:
        problem = f"no event of {label!r} in it has been confirmed or rejected"
    else:
        problem = f"has no label {label!r} on these recordings"
    listed = ", ".join(map(repr, list(present.values())[:12]))
    advice = "choose one of" if label is None else "if another is the same sound, choose one of"
    raise EarmarkError(f"{labels.path}: {problem}; {advice} {listed} with --label")


def _why_nothing(labels: Labels, recordings: Sequence[Path]) -> str:
    if labels.is_review:
        return "no event in it has been confirmed or rejected"
    if not labels.events:
        return "marks no events"
    file = labels.events[0].file
    if not (meant := Disk().beside(Reference(labels.path, file)) or file):
        return "does not say which of the recordings it belongs to; give that one alone"
    return f"marks none of the recordings given: it has {meant}, and not {recordings[0]}"
