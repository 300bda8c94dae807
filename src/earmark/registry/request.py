"""A request to the server: a table with a row for each file.

Rows with a `label` are examples, rows with `negative_of` lack that sound, a .earmark file is a detector, and
the other rows are searched or sorted. Each comes as the bytes of a file, never as a path or a URL, and
`file` is only a name for the answer.
"""

import zipfile
from collections import defaultdict
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Seconds, stream
from earmark.listening.audio.mel import RATE
from earmark.listening.labels.event import Event, label_key
from earmark.listening.labels.read import read_labels

MOST_ROWS = 2_000
MOST_SECONDS = 3_600
TEXT_COLUMNS = ("label", "file", "marks", "negative_of")
ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Enrolment:
    """What one detector is made from. Two are equal if their rows were, so that one can be cached."""

    label: str
    digest: bytes
    stored: Path | None = field(default=None, compare=False)
    examples: list[Path] = field(default_factory=list, compare=False)
    marks: list[Event] = field(default_factory=list, compare=False)
    negatives: list[Path] = field(default_factory=list, compare=False)


class Request(NamedTuple):
    enrolments: list[Enrolment]
    recordings: dict[Path, str]
    """Each one's name in the answer."""
    seconds: dict[Path, Seconds]


class _Row(NamedTuple):
    path: Path
    digest: bytes
    label: str
    file: str
    marks: str
    negative_of: str


def unpack(table: pd.DataFrame, scratch: Path) -> Request:
    """Each row as a file of our own naming, so that it is read exactly as the command line would read it."""
    if len(table) > MOST_ROWS:
        raise EarmarkError(f"the request has {len(table):,} rows; the limit is {MOST_ROWS:,}")
    request, sounds, left = Request([], {}, {}), defaultdict(list), float(MOST_SECONDS)
    for number, (content, *cells) in enumerate(table.reindex(columns=["audio", *TEXT_COLUMNS]).to_numpy(), 1):
        texts = ["" if pd.isna(cell) else cell for cell in cells]
        row = _Row(scratch / f"row {number}", sha256(content).digest(), *texts)
        row.path.write_bytes(content)
        stored = content.startswith(ZIP)
        request.seconds[row.path] = _unpacked_seconds(row.path) if stored else _duration(row.path, left)
        if (left := left - request.seconds[row.path]) < 0:
            raise EarmarkError(f"{row.path}: the request holds over {MOST_SECONDS:,} s of audio")
        if row.marks and (stored or not row.label):
            raise EarmarkError(f"{row.path}: marks belong on a recording with a label")
        if row.negative_of and (stored or row.label):
            raise EarmarkError(f"{row.path}: negative_of belongs on a recording without a label")
        if stored:
            request.enrolments.append(Enrolment(row.label, row.digest, row.path))
        elif label := row.label or row.negative_of:
            sounds[label].append(row)
        else:
            request.recordings[row.path] = row.file or row.path.name
    request.enrolments.extend(_enrolment(label, rows) for label, rows in sounds.items())
    if not request.enrolments or not request.recordings:
        raise EarmarkError("the request needs rows with a label or a detector, and rows without, to answer")
    return request


def _enrolment(label: str, rows: list[_Row]) -> Enrolment:
    if not (examples := [row.path for row in rows if row.label]):
        raise EarmarkError(f"{rows[0].path}: is a negative of {label!r}, but no example has that label")
    digest = sha256(ascii([(row.digest, row.marks, row.negative_of) for row in rows]).encode()).digest()
    marks = [mark for row in rows if row.marks for mark in _marks(row)]
    return Enrolment(label, digest, None, examples, marks, [row.path for row in rows if row.negative_of])


def _marks(row: _Row) -> list[Event]:
    """The cell holds a label file's text. Of several labels, the row's own is taken."""
    path = row.path.with_name(f"{row.path.name}'s marks")
    path.write_text(row.marks, encoding="utf-8", errors="replace")
    labels = read_labels(path)
    if len(labels.files) > 1:
        raise EarmarkError(f"{path}: name {len(labels.files)} recordings; give those of this row alone")
    events = labels.events
    if len({label_key(event.label) for event in events}) > 1:
        events = [event for event in events if label_key(event.label) == label_key(row.label)]
    if not events:
        raise EarmarkError(f"{path}: hold no event of {row.label!r}")
    return [replace(event, file=str(row.path)) for event in events]


def _duration(path: Path, most: Seconds) -> Seconds:
    """Counted, up to just past `most`, and not read from the header: a few bytes can stand for days."""
    samples = 0
    for chunk in stream(path):
        if (samples := samples + len(chunk)) > most * RATE:
            break
    return samples / RATE


def _unpacked_seconds(path: Path) -> Seconds:
    """A detector file counts as the 16-bit audio that would fill it."""
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist()) / (2 * RATE)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise EarmarkError(f"{path}: damaged, or not a detector file") from error
