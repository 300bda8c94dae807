"""Where and when: the site of a recording, and the clock hours that it spans."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import takewhile
from pathlib import Path, PurePosixPath
from zoneinfo import ZoneInfo

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import Seconds
from earmark.listening.labels.effort import Effort

OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?)(?::?(\d\d))?", re.IGNORECASE)
HOUR = 3600


def sites(efforts: Sequence[Effort], pattern: str | None) -> list[str]:
    """What the pattern picks out of each path, or the table's own site, or else the folder."""
    paths = [each.file.replace("\\", "/") for each in efforts]
    if pattern is not None:
        return [_picked(pattern, path) for path in paths]
    folders = [PurePosixPath(path).parent.parts for path in paths]
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False)))
    names = ["/".join(parts[shared:] or parts[-1:]) or "." for parts in folders]
    if len(set(names)) < len(set(folders)):  # as with a/ and a/a/
        names = [str(Path(*parts)) for parts in folders]
    return [each.site or name for each, name in zip(efforts, names, strict=True)]


def _picked(pattern: str, path: str) -> str:
    try:
        found = re.search(pattern, path)
    except re.error as error:
        raise EarmarkError(f"the site pattern {pattern!r} is not a regular expression: {error}") from error
    if not (site := found and found[min(1, found.re.groups)]):
        raise EarmarkError(f"{path}: the site pattern {pattern!r} finds nothing in it")
    return site


def on_one_clock(efforts: Sequence[Effort], clock: str | None, timezone: str | None) -> list[Effort]:
    """`clock` is the zone of the start times that state none, and `timezone` the one to convert all to."""
    own, wanted = (None if name is None else _zone(name) for name in (clock, timezone))

    def placed(effort: Effort) -> Effort:
        if not effort.start:
            return effort
        start = effort.start.replace(tzinfo=effort.start.tzinfo or own)
        if wanted and not start.tzinfo:
            raise EarmarkError(
                f"{effort.file}: its start time states no zone, so it cannot be converted; "
                "give the zone that the recorder was set to with --clock"
            )
        return replace(effort, start=start.astimezone(wanted) if wanted else start)

    efforts = list(map(placed, efforts))
    zones = sorted({str(each.start.tzinfo or "no stated zone") for each in efforts if each.start})
    if len(zones) > 1:
        message = f"the recorders' clocks differ ({', '.join(zones)}); --timezone puts them on one"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    return efforts


def _zone(name: str) -> tzinfo:
    try:
        if offset := OFFSET.fullmatch(name):
            return datetime.strptime(f"{offset[1]}{offset[2]:0>2}{offset[3] or '00'}", "%z").tzinfo or UTC
        return UTC if name.upper() in ("UTC", "GMT", "Z") else ZoneInfo(name)
    except (LookupError, ValueError, OSError) as error:
        raise EarmarkError(f"{name!r} is not a time zone like UTC, UTC-5 or Europe/Berlin") from error


def clock_hours(start: datetime, seconds: Seconds) -> Iterator[tuple[Seconds, Seconds, datetime]]:
    """A recording cut where its clock strikes: each piece's onset, offset and starting time."""
    onset = 0.0
    while seconds - onset > 1e-4:
        passed = timedelta(seconds=onset)
        time = (start.astimezone(UTC) + passed).astimezone(start.tzinfo) if start.tzinfo else start + passed
        offset = min(seconds, onset + HOUR - 60 * time.minute - time.second - time.microsecond / 1e6)
        yield onset, offset, time
        onset = offset
