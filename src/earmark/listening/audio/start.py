"""When a recording began, as AudioMoth, Song Meter and other GUANO recorders state it.

A time has a zone only where the recorder wrote one. None is ever assumed.
"""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

from earmark.errors import EarmarkWarning
from earmark.listening.audio.headers import WAVE

MOST_CHUNKS, LONGEST_NOTE = 64, 1 << 16
DATED_NAME = re.compile(r"(?<!\d)((?:19|20)\d{6})[_$T-](\d{6})(?!\d)(Z\b)?")
TRIGGERED_NAME = re.compile(r".*\d{8}_\d{6}T")
"""An AudioMoth file that leaves out its silences."""
HEXADECIMAL_NAME = re.compile(r"(?!\d{8})[0-9A-F]{8}")
"""Unix time, from old AudioMoth firmware. Eight plain digits are more likely a date or a serial number."""
FIRST_AUDIOMOTH = datetime(2016, 1, 1, tzinfo=UTC)
AUDIOMOTH_COMMENT = re.compile(
    rb"Recorded at (\d\d:\d\d:\d\d)(?:\.\d+)? (\d\d/\d\d/\d{4}) \(UTC(?:([+-])(\d+)(?:: ?(\d+))?)?\)"
)
TIMESTAMP = re.compile(rb"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?)(?:(Z)|([+-])(\d\d?)(?::?(\d\d))?)?")
GUANO_FIELD = re.compile(rb"^\s*Timestamp\s*:\s*(.*)", re.MULTILINE)
SLACK = timedelta(seconds=5)


def start_time(path: Path) -> datetime | None:
    """From the header or else the name. Where the two disagree, the header counts, with a warning."""
    named, stated = _from_name(path.stem), _from_header(path)
    if named and stated and abs(_like(named, stated) - _like(stated, named)) > SLACK:
        message = f"{path}: its name and its header give different start times; took {stated.isoformat()}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    if TRIGGERED_NAME.fullmatch(path.stem):
        message = f"{path}: a triggered recording's times and length are right only once it has been expanded"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return stated or named


def _like(time: datetime, other: datetime) -> datetime:
    """Comparable with the other: a time without a zone is read on the other's clock."""
    return time.replace(tzinfo=time.tzinfo or other.tzinfo)


def _from_name(stem: str) -> datetime | None:
    if dated := DATED_NAME.search(stem):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{dated[1]}T{dated[2]}{dated[3] or ''}")
    if HEXADECIMAL_NAME.fullmatch(stem):
        time = datetime.fromtimestamp(int(stem, 16), UTC)
        return time if FIRST_AUDIOMOTH <= time <= datetime.now(UTC) else None
    return None


def _from_header(path: Path) -> datetime | None:
    times = []
    with suppress(OSError):
        for name, body in _notes(path):
            with suppress(ValueError, OverflowError):
                times.append(_from_note(name, body))
    return max(filter(None, times), key=lambda time: time.tzinfo is not None, default=None)


def _from_note(name: bytes, body: bytes) -> datetime | None:
    if name == b"LIST" and (comment := AUDIOMOTH_COMMENT.search(body)):
        time = datetime.strptime((comment[2] + comment[1]).decode(), "%d/%m/%Y%H:%M:%S")
        return time.replace(tzinfo=_zone(*comment.groups()[2:]))
    if name == b"guan" and (field := GUANO_FIELD.search(body)):
        return _timestamp(field[1])
    while name == b"wamd" and len(body) >= 6:  # Wildlife Acoustics' own: a field's number, length and value
        end = 6 + int.from_bytes(body[2:6], "little")
        if body[:2] == b"\5\0":
            return _timestamp(body[6:end])
        body = body[end:]
    return None


def _timestamp(text: bytes) -> datetime | None:
    if not (stamp := TIMESTAMP.match(text)):
        return None
    zone = _zone(*stamp.groups()[2:]) if stamp[2] or stamp[3] else None
    return datetime.fromisoformat(stamp[1].decode()).replace(tzinfo=zone)


def _zone(sign: bytes | None, hours: bytes | None, minutes: bytes | None) -> timezone:
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    return timezone(-offset if sign == b"-" else offset)


def _notes(path: Path) -> Iterator[tuple[bytes, bytes]]:
    """A WAV file's chunks that may hold a time, before or after its samples."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        if file.read(WAVE.first)[8:] != b"WAVE":
            return
        for _ in range(MOST_CHUNKS):
            if len(opening := file.read(WAVE.opening)) < WAVE.opening:
                return
            body = b""
            if opening[:4] in (b"LIST", b"guan", b"wamd"):
                yield opening[:4], (body := file.read(min(WAVE.body(opening), LONGEST_NOTE)))
            file.seek(WAVE.span(opening) - WAVE.opening - len(body), os.SEEK_CUR)
