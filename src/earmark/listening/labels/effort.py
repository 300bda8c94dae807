"""The effort table: what a search listened to, so that silence is told from not having listened."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Seconds, duration
from earmark.listening.audio.start import start_time
from earmark.listening.labels.read import MISSING
from earmark.listening.labels.table import Row, read_table
from earmark.listening.labels.write import csv_line

ENDING = ".effort.csv"
SEARCHED, FAILED = "searched", "failed"
LONGEST = 10 * 366 * 86_400
"""Seconds. A longer recording is a slip in the table."""


@dataclass(frozen=True)
class Effort:
    file: str
    start: datetime | None
    """With a zone only where the recorder stated one."""
    seconds: Seconds
    """Of audio searched: 0 for a recording that could not be read."""
    labels: Sequence[str]
    """The sounds that it was searched for."""
    threshold: float | None = None
    note: str = ""
    """The error, or the warnings."""
    site: str = ""
    """Only where a person has added that column."""

    @classmethod
    def of(cls, recording: str | Path, labels: Sequence[str], threshold: float | None = None) -> "Effort":
        """For a recording that was searched from end to end."""
        return cls(str(recording), start_time(Path(recording)), duration(recording), labels, threshold)


def effort_path(detections: Path) -> Path:
    """found.csv has found.effort.csv, and found.txt has found.txt.effort.csv."""
    return detections.with_name(detections.name.removesuffix(".csv") + ENDING)


def effort_lines(efforts: Iterable[Effort]) -> Iterator[str]:
    yield csv_line(["file", "start", "seconds", "status", "labels", "threshold", "note"])
    for each in efforts:
        csv.writer(labels := io.StringIO(), delimiter="|").writerow(each.labels)
        when = each.start.isoformat() if each.start else "", f"{each.seconds:.4f}"
        settings = labels.getvalue().removesuffix("\r\n"), "" if each.threshold is None else each.threshold
        yield csv_line([each.file, *when, SEARCHED if each.seconds else FAILED, *settings, each.note])


def read_effort(path: Path) -> list[Effort]:
    required = dict.fromkeys(["file", "start", "seconds", "labels"], ())
    optional = dict.fromkeys(["status", "threshold", "note", "site"], ())
    return [_effort(row) for row in read_table(path, required, optional)]


def _effort(row: Row) -> Effort:
    if not row["file"] or row["file"].lower() in ("total", "sum"):
        raise row.error("names no recording; delete it")
    if (status := row["status"].lower() or SEARCHED) not in (SEARCHED, FAILED):
        raise row.error(f"status {row['status']!r} is not {SEARCHED} or {FAILED}")
    if not 0 <= (seconds := row.number("seconds") if status == SEARCHED else 0.0) <= LONGEST:
        raise row.error(f"seconds {seconds:g} is not the length of a recording")
    cells = csv.reader(io.StringIO(row["labels"]), delimiter="|")
    if not (labels := [label.strip() for line in cells for label in line if label.strip()]):
        raise row.error("does not say which labels were searched for")
    threshold = None if row["threshold"] in MISSING else row.number("threshold")
    note = "" if row["note"] in MISSING else row["note"]
    return Effort(row["file"], _start(row), seconds, labels, threshold, note, row["site"])


def _start(row: Row) -> datetime | None:
    if row["start"] in MISSING:
        return None
    try:
        start = datetime.fromisoformat(row["start"].upper().replace("/", "-"))
        if len(row["start"]) <= len("2024-05-01") or not 1900 <= start.year < 3000:
            raise ValueError
    except ValueError:
        raise row.error(f"start {row['start'][:40]!r} is not a time like 2024-05-31T05:30:00") from None
    return start


def effort_beside(detections: Path) -> Path:
    if not (path := effort_path(detections)).is_file():
        raise EarmarkError(
            f"{detections}: has no {path.name} beside it to say what was searched; "
            "`earmark detect -o` writes one, and --effort names one that lies elsewhere"
        )
    return path
