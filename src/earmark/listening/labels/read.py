"""Label files of every format, told apart by their columns and not by their names."""

import math
import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.labels.columns import NO, NO_COLUMN, YES, Meaning, meaning, refuse_pooling
from earmark.listening.labels.event import Event
from earmark.listening.labels.jsonl import is_json_lines, json_events
from earmark.listening.labels.table import (
    DELIMITERS,
    HEADER_WITHIN,
    NUMBER,
    Row,
    Table,
    column_key,
    find_table,
    lines,
)

LARGEST_FILE = 1 << 30
SPANS = {
    "onset": ["start", "start time", "start (s)", "start time (s)", "onset (s)", "begin"],
    "offset": ["end", "end time", "end (s)", "end time (s)", "offset (s)", "stop"],
}
FILE = ["filename", "audio filename", "path", "file path", "recording"]
SCORE = ["confidence", "probability"]
DETAILS = {
    "score": SCORE,
    "low_hz": ["Low Freq (Hz)"],
    "high_hz": ["High Freq (Hz)"],
    "channel": [],
}
RAVEN_SPANS = {"Begin Time (s)": (), "End Time (s)": ()}
RAVEN_PLACES = {"selection": [], "file": ["Begin Path", "Begin File"], "File Offset (s)": []}
VERDICTS = {
    **dict.fromkeys(["confirmed", "pos", *YES], "events"),
    **dict.fromkeys(["rejected", "neg", *NO], "rejected"),
    **dict.fromkeys(["unreviewed", "unk", ""], "uncertain"),
}
JSON = "{"
"""Stands for the delimiter of JSON Lines, which has neither cells nor a header."""
WEIGHT = "sample_weight"
AUDACITY_BOX = {"low_hz": 1, "high_hz": 2}
MISSING = ("", "NA", "N/A", "#N/A", "NaN", "nan")
"""As R, pandas and spreadsheets write an optional number that is not there."""


@dataclass
class Labels:
    path: Path
    events: list[Event] = field(default_factory=list)
    rejected: list[Event] = field(default_factory=list)
    """Known not to be the sound: rejected in a review, or DCASE's NEG."""
    uncertain: list[Event] = field(default_factory=list)
    """Neither one nor the other: left unanswered in a review, or DCASE's UNK."""
    without_events: list[str] = field(default_factory=list)
    """Recordings that a row names with no times."""
    is_review: bool = False
    weights: dict[Event, float] = field(default_factory=dict)
    """In the review of a sample, the number of detections that each drawn event stands for."""
    table: Table | None = field(default=None, compare=False, repr=False)
    """Kept where nobody said which of its columns names the sound."""

    @property
    def files(self) -> list[str]:
        named = [event.file for event in (*self.events, *self.rejected, *self.uncertain)]
        return list(dict.fromkeys(named + self.without_events))

    @property
    def is_sample(self) -> bool:
        """Whether it is a review that answers for only some of the detections."""
        return self.is_review and bool(self.weights or self.uncertain)

    def check_all_are(self, label: str) -> None:
        """Raise if the table itself suggests that only some of its rows are this sound."""
        if self.table:
            refuse_pooling(self.table, label)

    def add(self, event: Event, verdict: str) -> None:
        getattr(self, VERDICTS[verdict]).append(event)


def read_events(path: str | Path, label_column: str | None = None) -> list[Event]:
    return read_labels(path, label_column).events


def read_labels(path: str | Path, label_column: str | None = None, any_times: bool = False) -> Labels:
    """Read an earmark, Audacity, Raven, DCASE Task 5, DESED, sed_eval or JSON Lines file.

    `label_column` names the column that says what each sound is, or is "none" if none does. With
    `any_times`, a row is not refused for a negative time or an end before its start.
    """
    return read_several([path], label_column, any_times)[0]


def read_several(
    paths: Sequence[str | Path], label_column: str | None = None, any_times: bool = False
) -> list[Labels]:
    """`label_column` holds for the tables that have it, and one must."""
    if strangers := [path for path in paths if not isinstance(path, str | os.PathLike)]:
        raise EarmarkError(f"a label file must be given by its path, not {type(strangers[0]).__name__}")
    tables = [replace(_table(Path(path)), any_times=any_times) for path in paths]
    columns = {column_key(heading): heading for table in tables for heading in table.header}
    if label_column is not None and label_column != NO_COLUMN and column_key(label_column) not in columns:
        listed = ", ".join(map(repr, columns.values())) or "none with a name"
        raise EarmarkError(f"{paths[0]}: has no column {label_column!r}; its columns are {listed}")
    return [_read(table, label_column) for table in tables]


def _table(path: Path) -> Table:
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise EarmarkError(f"{path}: is over 1 GB, the limit for a label file")
    if is_json_lines(path):
        return Table(path, JSON, [], {})
    common = {"verdict": [], WEIGHT: [], **DETAILS}
    raven = find_table(path, RAVEN_SPANS, {**RAVEN_PLACES, **common})
    return raven or find_table(path, SPANS, {"file": FILE, **common}) or _headerless(path)


def _read(table: Table, label_column: str | None) -> Labels:
    if table.delimiter == JSON:
        return Labels(table.path, list(json_events(table.path)))
    if table.header:
        says = meaning(table, label_column)
    else:
        says = Meaning([table.places["label"]] if table.places and label_column != NO_COLUMN else [])
    labels = Labels(table.path, is_review="verdict" in table.places)
    labels.table = table if label_column is None else None
    read = _raven_events if table.places.keys() >= RAVEN_SPANS.keys() else _span_events
    read(table, says, labels)
    return labels


def _span_events(table: Table, says: Meaning, labels: Labels) -> None:
    for row in table.rows():
        if not table.header and row.at(0) == "\\":  # Audacity: the frequencies of the label above
            if labels.events:
                low, high = _box(replace(row, table=replace(table, places=AUDACITY_BOX)))
                labels.events[-1] = replace(labels.events[-1], low_hz=low, high_hz=high)
            continue
        if row["file"] and not (row["onset"] or row["offset"] or any(map(row.at, says.labels))):
            labels.without_events.append(row["file"])
            continue
        if "file" in table.places and not row["file"]:
            raise row.error("names no file")
        if row["file"].lower() in ("total", "sum"):
            raise row.error("is a row of totals, not an event; delete it")
        if not (verdicts := list(_verdicts(row, says))):
            labels.without_events.append(row["file"])
        for label, verdict in verdicts:
            labels.add(event := _event(row, *_span(row), label), verdict)
            if labels.is_review and row[WEIGHT] not in MISSING:
                if (weight := row.number(WEIGHT)) <= 0:
                    raise row.error(f"{WEIGHT} {weight:g} is not above 0")
                labels.weights[event] = weight


def _verdicts(row: Row, says: Meaning) -> Iterator[tuple[str, str]]:
    """Each label that a row speaks of, and whether the row is of that sound."""
    if says.classes:
        cells = [(row.table.header[place], row.at(place)) for place in says.classes if row.at(place)]
    else:
        place = row.table.places.get("verdict", says.presence)
        cells = [
            (next(filter(None, map(row.text, says.labels)), ""), "yes" if place is None else row.at(place))
        ]
    for label, verdict in cells:
        if verdict.lower() not in VERDICTS:
            known = "POS, NEG or UNK" if says.classes else "confirmed, rejected or unreviewed"
            raise row.error(f"{verdict!r} is not {known}")
        yield unicodedata.normalize("NFC", label), verdict.lower()


def _raven_events(table: Table, says: Meaning, labels: Labels) -> None:
    selections: dict[tuple[str, float, float, str, str], tuple[Event, str]] = {}
    for row in table.rows():
        onset, offset = _span(row, *RAVEN_SPANS)
        if "File Offset (s)" in table.places and row["file"]:  # Begin Time runs on from file to file
            start = _time(row, "File Offset (s)")
            onset, offset = start, round(start + offset - onset, 9)
        elif selections and row["file"] != next(iter(selections))[0]:
            raise row.error("the table spans several files, so add Raven's File Offset (s) measurement")
        for label, verdict in _verdicts(row, says):
            key = (
                row["file"],
                onset,
                offset,
                row["selection"] or f"line {row.line}",
                label * bool(says.classes),
            )
            event = _event(row, onset, offset, label)
            if earlier := selections.get(key):
                event, verdict = _merged(earlier[0], event), earlier[1] or verdict
            selections[key] = event, verdict
    for event, verdict in selections.values():
        labels.add(event, verdict)


def _merged(first: Event, again: Event) -> Event:
    """A selection repeats for each view, and a waveform's row spans all frequencies."""
    boxed = max(first, again, key=lambda event: (event.low_hz or 0) - (event.high_hz or math.inf))
    channel = first.channel if first.channel == again.channel else None
    kept = first if first.label else again
    return replace(kept, low_hz=boxed.low_hz, high_hz=boxed.high_hz, channel=channel)


def _headerless(path: Path) -> Table:
    """Audacity's start, end and text, or sed_eval's file, onset, offset and label. Either may be empty.

    A confidence may follow the text.
    """
    head = list(islice(lines(path), HEADER_WITHIN))
    if not any(map(str.strip, lines(path))):
        return Table(path, "\t", [], {})
    for delimiter in DELIMITERS[:1] if any("\t" in line for line in head) else ";,":
        rows = [
            [cell.strip('" ') for cell in line.rstrip(f"\n{delimiter}").split(delimiter)] for line in head
        ]
        title, cells = next(((at, row) for at, row in enumerate(rows) if len(row) > 1), (0, []))
        numeric = [bool(NUMBER.fullmatch(cell)) for cell in cells]
        if numeric[:2] == [True, True] and _ends_well(numeric[2:], delimiter):
            return Table(path, delimiter, [], _numbered(["onset", "offset", "label"], rows), title)
        if numeric[:3] == [False, True, True] and _ends_well(numeric[3:], delimiter):
            return Table(path, delimiter, [], _numbered(["file", "onset", "offset", "label"], rows))
    raise EarmarkError(
        f"{path}: is not a label file: expected the columns file, onset, offset and label, "
        "or a table from Audacity, Raven, DCASE or DESED"
    )


def _ends_well(numeric: list[bool], delimiter: str) -> bool:
    """Whether the cells after the times are a label and a confidence, and not halves of decimal commas."""
    return len(numeric) <= 1 or numeric == [False, True] or (numeric == [True, True] and delimiter != ",")


def _numbered(columns: list[str], rows: list[list[str]]) -> dict[str, int]:
    scored = any(len(row) > len(columns) and NUMBER.fullmatch(row[len(columns)]) for row in rows)
    return {name: place for place, name in enumerate(columns + ["score"] * scored)}


def _span(row: Row, start: str = "onset", end: str = "offset") -> tuple[float, float]:
    onset, offset = _time(row, start), _time(row, end)
    if offset < onset and not row.table.any_times:
        raise row.error(f"ends at {offset:g} s, before it starts at {onset:g} s")
    return onset, offset


def _time(row: Row, column: str) -> float:
    if (seconds := row.number(column)) < 0 and not row.table.any_times:
        raise row.error(f"{column} {seconds:g} lies before the start of the recording")
    return seconds


def _event(row: Row, onset: float, offset: float, label: str) -> Event:
    score = row.number("score") if row["score"] not in MISSING else None
    return Event(row["file"], onset, offset, label, score, *_box(row), _channel(row))


def _box(row: Row) -> tuple[float | None, float | None]:
    """Audacity writes -1 for an open side. A box without height, as a click leaves in Raven, is none."""
    hertz = (-1 if row[side] in MISSING else row.number(side) for side in ("low_hz", "high_hz"))
    low, high = (value if value >= 0 else None for value in hertz)
    if low is not None and high is not None and low > high:
        raise row.error(f"its low frequency, {low:g} Hz, lies above its high one, {high:g} Hz")
    return (None, None) if (low or 0) == high else (low, high)


def _channel(row: Row) -> int | None:
    if row["channel"] in MISSING:
        return None
    if (channel := row.number("channel")) < 1 or channel % 1:
        raise row.error(f"channel {row['channel']} is not a whole number counted from 1")
    return int(channel)
