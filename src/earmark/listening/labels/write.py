"""Events as text, a line at a time, so that a live stream's can be printed as they come."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.labels.event import Event
from earmark.listening.labels.jsonl import json_line
from earmark.listening.labels.table import as_text

Cells = Sequence[object]


class Format(StrEnum):
    CSV = "csv"
    AUDACITY = "audacity"
    RAVEN = "raven"
    DCASE = "dcase"
    DESED = "desed"
    JSONL = "jsonl"

    @classmethod
    def of(cls, path: Path | None) -> "Format":
        """The format that a file's name suggests."""
        name = path.name.lower() if path else ""
        endings = {".selections.txt": cls.RAVEN, ".txt": cls.AUDACITY, ".tsv": cls.DESED, ".jsonl": cls.JSONL}
        return next((form for ending, form in endings.items() if name.endswith(ending)), cls.CSV)


def event_lines(
    events: Iterable[Event],
    form: Format,
    files: Iterable[str] = (),
    when: Callable[[Event], datetime | None] = lambda _: None,
) -> Iterator[str]:
    """`files` were searched: DESED lists those that gave no events. It is read after the last event.

    `when` gives an event's wall-clock time, for JSON Lines.
    """
    match form:
        case Format.CSV:
            yield csv_line(["file", "onset", "offset", "label", "score"])
            yield from (csv_line([event.file, *_span(event), event.label, _score(event)]) for event in events)
        case Format.DCASE:
            yield csv_line(["Audiofilename", "Starttime", "Endtime"])
            yield from (csv_line([Path(event.file).name, *_span(event)]) for event in events)
        case Format.AUDACITY:
            yield from _audacity(events)
        case Format.RAVEN:
            yield from map(tab_line, _raven(events))
        case Format.DESED:
            yield from map(tab_line, _desed(events, files))
        case Format.JSONL:
            yield from (json_line(event, when(event)) for event in events)


def _cell_text(cell: object) -> str:
    return str(cell) if isinstance(cell, Decimal) else as_text(str(cell))


def csv_line(cells: Cells) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell_text, cells))
    return line.getvalue().removesuffix("\r\n") + "\n"


def tab_line(cells: Cells) -> str:
    texts = (re.sub(r"[\t\r\n]", " ", _cell_text(cell)) for cell in cells)
    return (
        "\t".join('"' + text.replace('"', '""') + '"' if text[:1] == '"' else text for text in texts) + "\n"
    )


def _audacity(events: Iterable[Event]) -> Iterator[str]:
    for count, (file, group) in enumerate(groupby(events, lambda event: event.file)):
        if count:
            raise EarmarkError(f"{file}: an Audacity label track holds the events of one recording only")
        for event in group:
            yield tab_line([*_span(event), event.label])
            if (box := (event.low_hz, event.high_hz)) != (None, None):
                yield "\t".join(["\\", *(f"{-1 if hertz is None else hertz:.6f}" for hertz in box)]) + "\n"


def _raven(events: Iterable[Event]) -> Iterator[Cells]:
    """Raven lays a table's recordings end to end, and `Begin Time` runs across them."""
    columns = ["Selection", "View", "Channel", "Begin Time (s)", "End Time (s)", "Low Freq (Hz)"]
    yield [*columns, "High Freq (Hz)", "Begin Path", "File Offset (s)", "Annotation", "Score"]
    placed: dict[str, tuple[float, float]] = {}
    end = 0.0
    for selection, event in enumerate(events, 1):
        if event.file not in placed:
            seconds, nyquist = _extent(event.file)
            placed[event.file], end = (end, nyquist), end + seconds
        start, nyquist = placed[event.file]
        path = Path(event.file).absolute() if Path(event.file).is_file() else event.file
        band = float(event.low_hz or 0), float(event.high_hz or nyquist)  # crowsetta refuses whole numbers
        box = [*_span(event, round(start, 4)), *band]
        where = [event.channel or 1, *box, path, _span(event)[0]]
        yield [selection, "Spectrogram 1", *where, event.label, _score(event)]


def _extent(file: str) -> tuple[float, float]:
    """A recording's length and highest frequency. A stream has no length yet, and the model's band."""
    from earmark.listening.audio.decode import RATE, duration, sample_rate

    return (duration(file), sample_rate(file) / 2) if Path(file).is_file() else (0.0, RATE / 2)


def _desed(events: Iterable[Event], files: Iterable[str]) -> Iterator[Cells]:
    yield ["filename", "onset", "offset", "event_label"]
    with_events = set()
    for event in events:
        with_events.add(event.file)
        yield [event.file, *_span(event), event.label]
    yield from ([file, "", "", ""] for file in files if file not in with_events)


def _span(event: Event, start: float = 0.0) -> tuple[str, str]:
    return f"{start + round(event.onset, 4):.4f}", f"{start + round(event.offset, 4):.4f}"


def _score(event: Event) -> str:
    return "" if event.score is None else f"{event.score:.6f}"
