"""Detections against a person's labels: line up their files and labels, then score them."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from earmark.audio.find import is_hidden
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.labels.event import Event
from earmark.labels.matching import LEAST_IOU
from earmark.labels.pairing import implied_recording, pair_names
from earmark.labels.read import Labels, read_events, read_labels
from earmark.labels.scoring import Scores, after_shots, harmonic, pooled, score_events

Source = str | Path | Iterable[Event]
OVERALL = "(all)"
UNNAMED = {"", "q"}
"""Audacity's text may be empty, and DCASE calls every sound Q."""


def score(
    detections: Source,
    labels: Source | Sequence[str | Path],
    *,
    label: str | None = None,
    threshold: float | None = None,
    iou: float = LEAST_IOU,
    dcase: bool = False,
) -> dict[str, Scores]:
    """Scores for each label and, under "(all)", overall. Either side may be a label file or events.

    `labels` may also be several files, or a folder of them. Under the `dcase` rule the scores are for
    each subset, which is the folder that a label file lies in.
    """
    if not 0 <= iou < 1:
        raise EarmarkError(f"the intersection over union must be at least 0 and below 1, not {iou}")
    found = read_events(detections) if isinstance(detections, str | Path) else list(detections)
    found, tables = _same_files(found, _tables(labels))
    found, names = _same_labels(found, tables, label)
    groups: dict[str, list[Labels]] = defaultdict(list)
    for table in tables:
        groups[table.path.absolute().parent.name if dcase else OVERALL].append(table)
    results: dict[str, Scores] = {}
    for subset, members in groups.items():
        files = {file for table in members for file in table.files}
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
    """Each named file, and the tables at any depth in each named folder."""
    files = []
    for path in map(Path, paths):
        tables = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in (".csv", ".tsv", ".txt"))
        inside = [file for file in tables if not any(map(is_hidden, file.relative_to(path).parts))]
        if path.is_dir() and not inside:
            raise EarmarkError(f"{path}: no label files in this folder")
        files += inside or [path]
    return list(dict.fromkeys(files))


def _tables(labels: Source | Sequence[str | Path]) -> list[Labels]:
    items = [labels] if isinstance(labels, str | Path) else list(labels)
    if paths := [item for item in items if isinstance(item, str | Path)]:
        return [read_labels(path) for path in label_files(paths)]
    return [Labels(Path("the labels"), [item for item in items if isinstance(item, Event)])]


def _same_files(found: list[Event], tables: list[Labels]) -> tuple[list[Event], list[Labels]]:
    """Rename both sides' recordings alike."""
    searched = list(dict.fromkeys(event.file for event in found))
    for table in tables:
        if "" in table.files or not table.files:
            alone = len(tables) == 1 and len(searched) <= 1
            name = "".join(searched) if alone else implied_recording(table.path, searched)
            if len(tables) == 1 and not alone and not name:
                raise EarmarkError(f"{table.path}: names no recording, so give it the name of its own")
            name = name if name or alone else str(table.path)
            table.events = [replace(event, file=event.file or name) for event in table.events]
            table.uncertain = [replace(event, file=event.file or name) for event in table.uncertain]
            table.without_events.append(name)
    labelled = list(dict.fromkeys(file for table in tables for file in table.files))
    paired = pair_names(searched, labelled)
    if strangers := [file for file in searched if file not in paired]:
        problem = f"{tables[0].path}: does not mention {strangers[0]}"
        if labelled and not paired:
            raise EarmarkError(f"{problem} or any other recording with detections; it has {labelled[0]}")
        more = f" or {len(strangers) - 1} more" if strangers[1:] else ""
        warnings.warn(f"{problem}{more}, so all detections there are wrong", EarmarkWarning, stacklevel=3)
    return [replace(event, file=paired.get(event.file, event.file)) for event in found], tables


def _same_labels(found: list[Event], tables: list[Labels], only: str | None) -> tuple[list[Event], list[str]]:
    """The labels to score. Where each side has just one, they are taken to mean the same sound."""
    theirs = {event.label.casefold(): event.label for table in tables for event in table.events}
    ours = {event.label.casefold(): event.label for event in found}
    path, marked = tables[0].path, set(theirs)
    if only is not None:
        if only.casefold() not in theirs:
            raise EarmarkError(f"{path}: has no label {only!r}, only {', '.join(map(repr, theirs.values()))}")
        theirs = {only.casefold(): theirs[only.casefold()]}
    if len(ours) == len(theirs) == 1 and ours.keys().isdisjoint(marked):
        (mine,), (name,) = ours.values(), theirs.values()
        if only is None and UNNAMED.isdisjoint([*ours, *theirs]):
            warnings.warn(f"{path}: its {name!r} is taken to be {mine!r}", EarmarkWarning, stacklevel=3)
        return [replace(event, label=name) for event in found], [name]
    if only is None and ours and theirs and ours.keys().isdisjoint(theirs):
        listed = ", ".join(map(repr, list(theirs.values())[:10]))
        raise EarmarkError(
            f"{path}: shares no label with the detections; choose one of {listed} with --label"
        )
    return found, sorted((theirs if only is not None else ours | theirs).values())


def _labelled(name: str, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.label.casefold() == name.casefold()]
