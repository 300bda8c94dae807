"""Label files of every format, told apart by their columns and not by their names."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.labels.table import DELIMITERS, HEADER_WITHIN, NUMBER, Row, Table, find_table, lines

LARGEST_FILE = 1 << 30
SPANS = {
    "onset": ["start", "start time", "start (s)", "start time (s)", "onset (s)", "begin"],
    "offset": ["end", "end time", "end (s)", "end time (s)", "offset (s)", "stop"],
}
FILE = ["filename", "audio filename", "path", "file path", "recording"]
LABEL = ["event label", "species", "common name", "class", "call type", "tag", "tags", "annotation"]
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
    **dict.fromkeys(["confirmed", "pos", "yes"], "events"),
    **dict.fromkeys(["rejected", "neg", "no"], "rejected"),
    **dict.fromkeys(["unreviewed", "unk", ""], "uncertain"),
}
AUDACITY_BOX = {"low_hz": 1, "high_hz": 2}
DCASE_VERDICTS = ("pos", "neg", "unk")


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

    @property
    def files(self) -> list[str]:
        named = [event.file for event in (*self.events, *self.rejected, *self.uncertain)]
        return list(dict.fromkeys(named + self.without_events))

    def add(self, event: Event, verdict: str) -> None:
        getattr(self, VERDICTS[verdict]).append(event)


def read_events(path: str | Path) -> list[Event]:
    return read_labels(path).events


def read_labels(path: str | Path) -> Labels:
    """Read an earmark, Audacity, Raven, DCASE Task 5, DESED or sed_eval file."""
    path = Path(path)
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise EarmarkError(f"{path}: is over 1 GB, the limit for a label file")
    labels: dict[str, list[str]] = {name: [] for name in ["label", *LABEL]}
    if table := find_table(path, RAVEN_SPANS, {**RAVEN_PLACES, **labels, **DETAILS}):
        return Labels(path, list(_raven_events(table)))
    table = find_table(path, SPANS, {"file": FILE, "label": LABEL, "verdict": [], **DETAILS})
    return _read_spans(table or _headerless(path))


def _read_spans(table: Table) -> Labels:
    labels = Labels(table.path, is_review="verdict" in table.places)
    classes = {} if "label" in table.places or labels.is_review else _dcase_classes(table)
    for row in table.rows():
        if not table.header and row.at(0) == "\\":  # Audacity: the frequencies of the label above
            if labels.events:
                low, high = _box(replace(row, table=replace(table, places=AUDACITY_BOX)))
                labels.events[-1] = replace(labels.events[-1], low_hz=low, high_hz=high)
            continue
        if row["file"] and not (row["onset"] or row["offset"] or row["label"]):
            labels.without_events.append(row["file"])
            continue
        if "file" in table.places and not row["file"]:
            raise row.error("names no file")
        if row["file"].lower() in ("total", "sum"):
            raise row.error("is a row of totals, not an event; delete it")
        verdict = row["verdict"] if labels.is_review else "confirmed"
        verdicts = {name: row.at(place) for name, place in classes.items()} or {row["label"]: verdict}
        for label, verdict in verdicts.items():
            if verdict.lower() not in VERDICTS:
                known = "POS, NEG or UNK" if classes else "confirmed, rejected or unreviewed"
                raise row.error(f"{verdict!r} is not {known}")
            if verdict or not classes:
                labels.add(_event(row, *_span(row), label), verdict.lower())
    return labels


def _dcase_classes(table: Table) -> dict[str, int]:
    """Where the columns of POS, NEG and UNK lie."""
    others = [place for place in range(len(table.header)) if place not in table.places.values()]
    found = {place for row in table.rows() for place in others if row.at(place).lower() in DCASE_VERDICTS}
    return {table.header[place]: place for place in sorted(found)}


def _raven_events(table: Table) -> Iterator[Event]:
    selections: dict[tuple[str, str, float, float], Event] = {}
    for row in table.rows():
        onset, offset = _span(row, *RAVEN_SPANS)
        if "File Offset (s)" in table.places and row["file"]:  # Begin Time runs on from file to file
            start = _time(row, "File Offset (s)")
            onset, offset = start, round(start + offset - onset, 9)
        elif selections and row["file"] != next(iter(selections.values())).file:
            raise row.error("the table spans several files, so add Raven's File Offset (s) measurement")
        label = next(filter(None, (row[name] for name in ["label", *LABEL])), "")
        key = (row["selection"] or f"line {row.line}", row["file"], onset, offset)
        event = _event(row, onset, offset, label)
        selections[key] = _merged(selections.get(key, event), event)
    return iter(selections.values())


def _merged(first: Event, again: Event) -> Event:
    """A selection repeats for each view, and a waveform's row spans all frequencies."""
    boxed = max(first, again, key=lambda event: (event.low_hz or 0) - (event.high_hz or math.inf))
    channel = first.channel if first.channel == again.channel else None
    kept = first if first.label else again
    return replace(kept, low_hz=boxed.low_hz, high_hz=boxed.high_hz, channel=channel)


def _headerless(path: Path) -> Table:
    """Audacity's start, end and text, or sed_eval's file, onset, offset and label. Either may be empty."""
    head = list(islice(lines(path), HEADER_WITHIN))
    if not any(map(str.strip, lines(path))):
        return Table(path, "\t", [], {})
    for delimiter in DELIMITERS[:1] if any("\t" in line for line in head) else ";,":
        rows = [
            [cell.strip('" ') for cell in line.rstrip(f"\n{delimiter}").split(delimiter)] for line in head
        ]
        title, cells = next(((at, row) for at, row in enumerate(rows) if len(row) > 1), (0, []))
        numeric = [bool(NUMBER.fullmatch(cell)) for cell in cells]
        if numeric[:2] == [True, True] and len(cells) <= 3:
            return Table(path, delimiter, [], {"onset": 0, "offset": 1, "label": 2}, title)
        if numeric[:3] == [False, True, True] and len(cells) <= 4:
            return Table(path, delimiter, [], {"file": 0, "onset": 1, "offset": 2, "label": 3})
    raise EarmarkError(
        f"{path}: is not a label file: expected the columns file, onset, offset and label, "
        "or a table from Audacity, Raven, DCASE or DESED"
    )


def _span(row: Row, start: str = "onset", end: str = "offset") -> tuple[float, float]:
    onset, offset = _time(row, start), _time(row, end)
    if offset < onset:
        raise row.error(f"ends at {offset:g} s, before it starts at {onset:g} s")
    return onset, offset


def _time(row: Row, column: str) -> float:
    if (seconds := row.number(column)) < 0:
        raise row.error(f"{column} {seconds:g} lies before the start of the recording")
    return seconds


def _event(row: Row, onset: float, offset: float, label: str) -> Event:
    score = row.number("score") if row["score"] else None
    return Event(row["file"], onset, offset, label, score, *_box(row), _channel(row))


def _box(row: Row) -> tuple[float | None, float | None]:
    """Audacity writes -1 for an open side. A box without height, as a click leaves in Raven, is none."""
    hertz = (row.number(side) if row[side] else -1 for side in ("low_hz", "high_hz"))
    low, high = (value if value >= 0 else None for value in hertz)
    if low is not None and high is not None and low > high:
        raise row.error(f"its low frequency, {low:g} Hz, lies above its high one, {high:g} Hz")
    return (None, None) if (low or 0) == high else (low, high)


def _channel(row: Row) -> int | None:
    if not row["channel"]:
        return None
    if (channel := row.number("channel")) < 1 or channel % 1:
        raise row.error(f"channel {row['channel']} is not a whole number counted from 1")
    return int(channel)
