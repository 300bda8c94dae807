"""Recordings with onsets and offsets, in label files of any format that `earmark score` reads."""

import posixpath
import warnings
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from pydantic import Field

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.mel import RATE
from earmark.listening.labels.event import UNNAMED, Event, label_key
from earmark.listening.labels.pairing import Reference, pair
from earmark.listening.labels.read import RAVEN_SPANS, SPANS, Labels, read_labels
from earmark.listening.labels.table import find_table
from earmark.pipeline.corpora.cuts import Cut, Span, StrongLabel, background_cuts, event_cuts, merged
from earmark.pipeline.corpora.listing import Entry, Listing, class_name
from earmark.pipeline.corpora.sources.locate import TABLES
from earmark.pipeline.corpora.sources.tree import Tree
from earmark.pipeline.settings import Settings

POINT = 50
"""A point label stands for this many milliseconds on each side."""
LATEST_SECONDS = 9_000_000
"""A later time is in another unit, or counts from another origin."""


class Cutting(Settings):
    context_seconds: float = Field(0.25, ge=0, le=10)
    """Audio kept on each side of an event, as far as the next label."""
    background_seconds: float = Field(60.0, ge=0, le=3_600)
    """The most background to take from between a recording's events. Use 0 if some events have no label."""
    label_column: str = ""
    """The column that names each sound, where earmark cannot tell."""
    ignore: list[str] = Field(default=[])
    """Labels such as Unknown, whose stretches become neither clips nor background."""


class LabelFiles:
    """A tree's label files, or the one that is `named`, and the recordings that they speak of."""

    def __init__(self, tree: Tree, named: str | None, cutting: Cutting) -> None:
        self.tree, self.named, self.cutting = tree, named, cutting
        self.tables: dict[str, Labels] = {}
        self.faults: dict[str, EarmarkError] = {}
        self.headed: set[str] = set()
        """The tables with columns for onsets and offsets, whether or not their rows can be read."""
        for name in [named] if named else (name for name in tree.names if name.lower().endswith(TABLES)):
            self._read(name)

    def are_the_labels(self) -> bool:
        """Whether these label the source. A few beside the clips of class folders do not."""
        if self.named:
            return bool(self.headed or any(table.files for table in self.tables.values()))
        if self.headed & self.faults.keys():
            return True
        if not (self.headed or any(table.events for table in self.tables.values())):
            return False
        audio = list(self.tree.audio())
        if any("/" not in file for file in audio) or 2 * len(self.recordings()) >= len(audio):
            return True
        _warn(
            f"{self.tree.location}: read as class folders, since most recordings have no label file; "
            "set sync.layout to recordings to cut events instead, or to clips to confirm"
        )
        return False

    def recordings(self) -> list[str]:
        return sorted(set(self._paired.values()))

    def listing(self) -> Listing:
        self._report_faults()
        events, unsure = self._by_recording()
        if not self.named and (others := [file for file in self.tree.audio() if file not in events]):
            _warn(f"{self.tree.where(others[0])}{_more(others)}: no label file speaks of it, so not used")
        context = round(1000 * self.cutting.context_seconds)
        cuts: list[Cut] = []
        backgrounds: list[Cut] = []
        classes = self._classes(events)
        reviews = {Path(self.tree.where(name)) for name, table in self.tables.items() if table.is_review}
        reviewed = {file for reference, file in self._paired.items() if reference.table in reviews}
        for recording, own in events.items():
            labelled = merged(map(_span, own + unsure[recording]))
            strong = [
                StrongLabel(*_span(event), name)
                for event in own
                if _is_audible(event) and (name := classes[recording, event.label])
            ]
            cuts += event_cuts(recording, strong, labelled, context)
            if recording not in reviewed:  # a review says nothing of what was not detected
                most = round(1000 * self.cutting.background_seconds)
                backgrounds += background_cuts(recording, labelled, most)
        if high := [event for own in events.values() for event in own if not _is_audible(event)]:
            _warn(f"{self.tree.location}: {len(high):,} events lie above {RATE // 2} Hz, and are not used")
        if not cuts:
            raise EarmarkError(f"{self.tree.location}: its label files hold no event that can be used")
        entries = (Entry(cut.name, {label.name for label in cut.labels}) for cut in cuts)
        by_name = {cut.name: cut for cut in cuts}
        return replace(Listing.of(self.tree, entries), cuts=by_name, backgrounds=backgrounds)

    def _read(self, name: str) -> None:
        try:
            with self.tree.local(name) as path:
                with suppress(EarmarkError):
                    if find_table(path, SPANS) or find_table(path, RAVEN_SPANS):
                        self.headed.add(name)
                table = read_labels(path, self.cutting.label_column or None)
        except EarmarkError as error:
            cause = str(error).replace("give --label-column none", "set it to none")
            self.faults[name] = EarmarkError(cause.replace("--label-column", "sync.recordings.label_column"))
            return
        scored = table.events and all(event.score is not None for event in table.events)
        if scored and not (table.is_review or self.named):
            self.headed.discard(name)
            self.faults[name] = EarmarkError(f"{self.tree.where(name)}: has scores, as detections do")
        else:
            self.tables[name] = table

    def _report_faults(self) -> None:
        """A table that is meant as labels must be read. Any other is named, in case it was."""
        stems = {file.rpartition(".")[0] for file in self.tree.audio()}
        for name, fault in self.faults.items():
            if name == self.named or name in self.headed or name.rpartition(".")[0] in stems:
                raise fault
        if self.faults:
            _warn(f"{next(iter(self.faults.values()))}; passed over{_more(self.faults)}")

    @cached_property
    def _paired(self) -> dict[Reference, str]:
        tree = self.tree
        files = set(tree.audio())
        references = []
        for name, table in self.tables.items():
            for file in table.files or [""]:
                references.append(Reference(Path(tree.where(name)), file))
                written = posixpath.normpath(posixpath.join(posixpath.dirname(name), file.replace("\\", "/")))
                if written.startswith(("../", "/")) and tree.has(written):
                    files.add(written)
        places = {
            file if file.startswith("/") else str(Path(tree.where(file))): file for file in sorted(files)
        }
        paired = pair(references, list(places), sole=len(self.tables) == 1)
        return {reference: places[place] for reference, place in paired.items()}

    def _by_recording(self) -> tuple[dict[str, list[Event]], dict[str, list[Event]]]:
        """Each recording's events, and its uncertain stretches."""
        events: dict[str, list[Event]] = {recording: [] for recording in self.recordings()}
        unsure: dict[str, list[Event]] = defaultdict(list)
        missing: dict[str, None] = {}
        for name, table in self.tables.items():
            where = self.tree.where(name)
            path = Path(where)
            for found, rows in ((events, table.events), (unsure, table.uncertain)):
                for event in rows:
                    if event.offset > LATEST_SECONDS:
                        raise EarmarkError(
                            f"{where}: {event.offset:g} is no time in a recording; give seconds"
                        )
                    if recording := self._paired.get(Reference(path, event.file)):
                        found[recording].append(event)
                    else:
                        missing[f"{where}: its recording {event.file or 'of the same name'}"] = None
        if missing:
            raise EarmarkError(f"{next(iter(missing))} was not found in {self.tree.location}{_more(missing)}")
        return events, unsure

    def _classes(self, events: dict[str, list[Event]]) -> dict[tuple[str, str], str]:
        """The class of each label in each recording, in one spelling. Empty where it is not to be used."""
        names = {
            (file, event.label): class_name(event.label) for file, own in events.items() for event in own
        }
        if unnamed := [key for key, name in names.items() if label_key(name) in UNNAMED]:
            if len(unnamed) == len(names):
                names = {key: class_name(PurePosixPath(key[0]).parent.name) for key in unnamed}
                if not all(names.values()):
                    raise EarmarkError(
                        f"{self.tree.location}: its labels name no sounds; "
                        "add a label column, or give each sound's recordings a subfolder"
                    )
                _warn(f"{self.tree.location}: its labels name no sounds, so each subfolder is one class")
            else:
                names |= dict.fromkeys(unnamed, "")
                _warn(f"{self.tree.where(unnamed[0][0])}{_more(unnamed)}: its unnamed events are not used")
        spellings = {label_key(name): name for name in sorted(set(names.values()), reverse=True)}
        spellings |= {label_key(class_name(name)): "" for name in self.cutting.ignore}
        return {key: spellings[label_key(name)] for key, name in names.items()}


def _span(event: Event) -> Span:
    onset, offset = round(1000 * event.onset), round(1000 * event.offset)
    return (
        (max(0, onset - POINT), onset + POINT)
        if event.onset == event.offset
        else (onset, max(offset, onset + 1))
    )


def _is_audible(event: Event) -> bool:
    return (event.low_hz or 0) < RATE / 2


def _more(items: Iterable[object]) -> str:
    return f" (and {count - 1:,} more)" if (count := len(list(items))) > 1 else ""


def _warn(message: str) -> None:
    warnings.warn(message, EarmarkWarning, stacklevel=2)
