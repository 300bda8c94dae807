"""Detections against a person's labels: line up their files and labels, then score them."""

import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.find import files_in
from earmark.listening.labels.effort import ENDING
from earmark.listening.labels.event import UNNAMED, Event, label_key
from earmark.listening.labels.matching import LEAST_IOU
from earmark.listening.labels.pairing import Disk, Reference, pair
from earmark.listening.labels.read import Labels, read_several
from earmark.listening.labels.sampled import sampled_scores
from earmark.listening.labels.scoring import Scores, after_shots, harmonic, pooled, score_events

Source = str | Path | Iterable[Event]
OVERALL = "(all)"


def score(
    detections: Source,
    labels: Source | Sequence[str | Path],
    *,
    label: str | None = None,
    label_column: str | None = None,
    threshold: float | None = None,
    iou: float = LEAST_IOU,
    dcase: bool = False,
) -> dict[str, Scores]:
    """Scores for each label and, under "(all)", overall. Either side may be a label file or events.

    `labels` may also be several files, or a folder of them. Under the `dcase` rule the scores are for
    each subset, which is the folder that a label file lies in. `label_column` names the column that says
    what each sound is, where earmark does not know it by its name.

    A review of a sample, or one with events left unanswered, gives only precision: recall and F1 are NaN.
    """
    if not 0 <= iou < 1:
        raise EarmarkError(f"the intersection over union must be at least 0 and below 1, not {iou}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise EarmarkError(f"the threshold must be a number from 0 to 1, not {threshold}")
    found, tables = _read(detections, labels, label_column)
    if threshold is not None and any(event.score is None for event in found):
        origin = detections if isinstance(detections, str | Path) else "the detections"
        raise EarmarkError(
            f"{origin}: lacks the scores to apply a threshold to; only CSV and Raven keep them"
        )
    sampled = _is_sample(tables)
    denied = {label_key(event.label) for table in tables for event in table.rejected}
    _same_files(found, tables, sampled)
    found, names = _same_labels(found, tables, label, denied)
    if sampled:
        kept = [e for e in found if threshold is None or e.score is None or e.score >= threshold]
        by_name = {name: sampled_scores(kept, tables, [name], iou) for name in names}
        return by_name | {OVERALL: sampled_scores(kept, tables, names, iou)}
    groups: dict[str, list[Labels]] = defaultdict(list)
    for table in tables:
        groups[table.path.absolute().parent.name if dcase else OVERALL].append(table)
    results: dict[str, Scores] = {}
    subsets: dict[str, str] = {}
    for subset, members in groups.items():
        files = {file for table in members for file in table.files}
        if twice := next(
            (file for file in sorted(files) if subsets.setdefault(file, subset) != subset), None
        ):
            raise EarmarkError(f"{twice}: could be the one in {subsets[twice]} or the one in {subset}")
        by_label = {}
        for name in names:
            truth = _labelled(name, (event for table in members for event in table.events))
            doubt = _labelled(name, (event for table in members for event in table.uncertain))
            mine = _labelled(name, (event for event in found if not dcase or event.file in files))
            truth, doubt = after_shots(truth, doubt) if dcase else (truth, doubt)
            by_label[name] = score_events(mine, truth, doubt, threshold=threshold, least_iou=iou)
        results |= {**({} if dcase else by_label), subset: pooled(list(by_label.values()))}
    return results | ({OVERALL: harmonic(list(results.values()))} if dcase else {})


def label_files(paths: Iterable[str | Path]) -> list[Path]:
    """Each named file, and the tables at any depth in each named folder, once each."""

    def stop(error: EarmarkError) -> None:  # a score against part of the truth would be wrong
        raise error

    files: dict[str, Path] = {}
    for path in map(Path, paths):
        found = [path]
        if path.is_dir():
            found = [file for file in files_in(path, stop) if file.suffix.lower() in (".csv", ".tsv", ".txt")]
            found = [file for file in found if not file.name.endswith(ENDING)]
        if not found:
            raise EarmarkError(f"{path}: no label files in this folder")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def _read(
    detections: Source, labels: Source | Sequence[str | Path], label_column: str | None
) -> tuple[list[Event], list[Labels]]:
    found, truth = _items(detections, "detections"), _items(labels, "labels")
    own, named = ([Path(item) for item in items if not isinstance(item, Event)] for items in (found, truth))
    itself = set(map(os.path.realpath, own))
    paths = [path for path in label_files(named) if os.path.realpath(path) not in itself]
    tables = read_several([*own, *paths], label_column)
    if named and not paths:
        raise EarmarkError(f"{own[0]}: holds the detections, so it cannot also be the truth")
    for table in tables[len(own) :]:
        scored = table.events and all(event.score is not None for event in table.events)
        if scored and not table.is_review and table.path not in named:
            raise EarmarkError(
                f"{table.path}: has scores, as detections do; name the truth's files one by one"
            )
    events = [event for table in tables[: len(own)] for event in table.events]
    given = Labels(Path("the labels"), [item for item in truth if isinstance(item, Event)])
    return events + [item for item in found if isinstance(item, Event)], tables[len(own) :] or [given]


def _items(source: Source | Sequence[str | Path], side: str) -> list[str | Path | Event]:
    single = isinstance(source, str | Path | Event | bytes) or not isinstance(source, Iterable)
    items = cast("list[str | Path | Event]", [source] if single else list(cast("Iterable[object]", source)))
    for item in items:
        if not isinstance(item, str | Path | Event):
            raise EarmarkError(f"the {side} must be label files or events, not {type(item).__name__}")
    if len({isinstance(item, Event) for item in items}) > 1:
        raise EarmarkError(f"the {side} must be either label files or events, not some of each")
    return items


def _is_sample(tables: list[Labels]) -> bool:
    """Whether the truth says nothing of most detections. No review says much of what was missed."""
    sample = next((table for table in tables if table.is_sample), None)
    if sample and (whole := next((table for table in tables if not table.is_review), None)):
        raise EarmarkError(
            f"{sample.path}: answers for only some detections; score it apart from {whole.path}"
        )
    if sample:
        message = f"{sample.path}: answers for only some detections, which shows precision but not recall"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    elif review := next((table for table in tables if table.is_review), None):
        message = f"{review.path}: is a review, so recall leaves out the sounds that it never listed"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    return sample is not None


def _same_files(found: list[Event], tables: list[Labels], sampled: bool) -> None:
    """Give the tables' recordings the names that the detections use."""
    searched = list(dict.fromkeys(event.file for event in found))
    references = [Reference(table.path, name) for table in tables for name in table.files or [""]]
    if searched == [""]:  # of an array, or from an Audacity track
        if len({reference.name or reference for reference in references}) > 1:
            raise EarmarkError("the detections do not say which of the labels' recordings they belong to")
        paired = dict.fromkeys(references, "")
    else:
        paired = pair(references, searched, sole=len(tables) == 1)
    if len(searched) > 1 and not paired and len(references) == 1 and not references[0].name:
        raise EarmarkError(f"{tables[0].path}: names no recording, so give it the name of its own")
    for table in tables:
        names = {
            name: paired.get(Reference(table.path, name), f"{table.path}: {name}")
            for name in table.files or [""]
        }
        table.events, table.uncertain, table.rejected = (
            [replace(event, file=names[event.file]) for event in group]
            for group in (table.events, table.uncertain, table.rejected if sampled else [])
        )
        table.weights = {replace(e, file=names[e.file]): weight for e, weight in table.weights.items()}
        table.without_events = list(names.values())
    mentioned = set(paired.values())
    if strangers := [file for file in searched if file not in mentioned]:
        problem = f"{tables[0].path}: does not mention {strangers[0]}"
        if not paired:
            other = Disk().beside(references[0]) or references[0].name or "no name"
            raise EarmarkError(f"{problem} or any other recording with detections; it has {other}")
        more = f" or {len(strangers) - 1} more" if strangers[1:] else ""
        if not sampled:
            warnings.warn(f"{problem}{more}, so all detections there are wrong", EarmarkWarning, stacklevel=3)


def _same_labels(
    found: list[Event], tables: list[Labels], only: str | None, denied: set[str]
) -> tuple[list[Event], list[str]]:
    """The labels to score. Where each side has just one, they are taken to mean the same sound.

    They are not if the truth knows the detections' label, if only as one that it has `denied`.
    """
    theirs = {
        label_key(event.label): event.label for table in tables for event in table.events + table.rejected
    }
    ours = {label_key(event.label): event.label for event in found}
    path, marked = tables[0].path, set(theirs) | (denied if only is None else set())
    if only is not None:
        if label_key(only) not in theirs:
            raise EarmarkError(f"{path}: has no label {only!r}, only {', '.join(map(repr, theirs.values()))}")
        theirs = {label_key(only): theirs[label_key(only)]}
    if len(ours) == len(theirs) == 1 and ours.keys().isdisjoint(marked):
        (mine,), (name,) = ours.values(), theirs.values()
        for table in tables if only is None else ():
            table.check_all_are(mine)
        if only is None and UNNAMED.isdisjoint([*ours, *theirs]):
            warnings.warn(f"{path}: its {name!r} is taken to be {mine!r}", EarmarkWarning, stacklevel=3)
        return [replace(event, label=name) for event in found], [name]
    if only is None and ours and theirs and ours.keys().isdisjoint(marked):
        listed = ", ".join(map(repr, list(theirs.values())[:10]))
        raise EarmarkError(
            f"{path}: shares no label with the detections; choose one of {listed} with --label"
        )
    return found, sorted((theirs if only is not None else ours | theirs).values())


def _labelled(name: str, events: Iterable[Event]) -> list[Event]:
    key = label_key(name)
    return [event for event in events if label_key(event.label) == key]
