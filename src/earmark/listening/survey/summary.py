"""Events, hours searched and events an hour, for every group that has audio and every label."""

import warnings
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, cast

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.labels.effort import Effort, effort_beside, read_effort
from earmark.listening.labels.event import UNNAMED, Event, label_key
from earmark.listening.labels.pairing import Reference, pair
from earmark.listening.labels.read import read_labels
from earmark.listening.survey.groups import HOUR, clock_hours, on_one_clock, sites

GROUPS = ("site", "date", "hour", "file")
Detections = str | Path | Sequence[str | Path] | Iterable[Event]
Efforts = str | Path | Iterable[Effort] | None
Search = tuple[Path, list[Event], list[Effort]]
"""A table of detections, its events, and the effort behind it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Count:
    site: str | None = None
    date: "date | None" = None
    hour: int | None = None
    file: str | None = None
    """These four are None unless grouped by, and so are `date` and `hour` without a start time."""
    label: str
    events: int
    hours: float
    events_per_hour: float


def summarize(
    detections: Detections,
    by: str | Sequence[str] = "site",
    *,
    effort: Efforts = None,
    threshold: float | None = None,
    site: str | None = None,
    clock: str | None = None,
    timezone: str | None = None,
) -> list[Count]:
    """Count the events in what `detect` wrote, by any of site, date, hour and file.

    `effort` says what was searched: by default, the table that `detect` left beside each file. `site` is a
    regular expression that picks the site out of a path, in place of the folder. `clock` is the zone of
    start times that state none, and `timezone` the one to count in.
    """
    names = group_names(by)
    if threshold is not None and not 0 <= threshold <= 1:
        raise EarmarkError(f"the threshold must be a number from 0 to 1, not {threshold}")
    efforts, onsets = [], []
    for search in _searches(detections, effort):
        found = _onsets(search, threshold)
        efforts += search[2]
        onsets += [found[each.file] for each in search[2]]
    timed = not {"date", "hour"}.isdisjoint(names)
    _check(efforts, timed, threshold)
    efforts = on_one_clock(efforts, clock, timezone) if timed else efforts

    key = cache(label_key)
    spelling = {key(label): label for each in efforts for label in each.labels}
    seconds: dict[tuple[Any, ...], float] = defaultdict(float)
    events = Counter[tuple[Any, ...]]()
    for each, place, own in zip(efforts, sites(efforts, site), onsets, strict=True):
        starts, groups = [], []
        pieces = clock_hours(each.start, each.seconds) if timed and each.start else [(0, each.seconds, None)]
        for onset, offset, time in pieces if each.seconds else ():
            facts = {
                "site": place,
                "file": each.file,
                "date": time and time.date(),
                "hour": time and time.hour,
            }
            starts.append(onset)
            groups.append(tuple(facts[name] for name in names))
            for label in each.labels:
                seconds[*groups[-1], key(label)] += offset - onset
        if groups:
            events.update((*groups[bisect_right(starts, onset) - 1], label) for onset, label in own)
    return [
        Count(
            **dict(zip(names, group[:-1], strict=True)),
            label=spelling[group[-1]],
            events=events[group],
            hours=seconds[group] / HOUR,
            events_per_hour=events[group] * HOUR / seconds[group],
        )
        for group in sorted(seconds, key=lambda group: [(part is None, part) for part in group])
    ]


def group_names(by: str | Sequence[str]) -> list[str]:
    names = [name.strip().lower() for name in (by.split(",") if isinstance(by, str) else by) if name.strip()]
    if unknown := [name for name in names if name not in GROUPS]:
        raise EarmarkError(f"cannot group by {unknown[0]!r}; choose among {', '.join(GROUPS)}")
    return list(dict.fromkeys(names))


def _searches(detections: Detections, effort: Efforts) -> Iterator[Search]:
    single = isinstance(detections, str | Path) or not isinstance(detections, Iterable)
    items = [detections] if single else list(cast("Iterable[object]", detections))
    events = [item for item in items if isinstance(item, Event)]
    paths = [Path(item) for item in items if isinstance(item, str | Path)]
    if len(items) not in (len(events), len(paths)):
        raise EarmarkError("the detections must be either files that `detect` wrote, or events")
    if effort is not None and len(paths) > 1:
        raise EarmarkError("several tables of detections each need their own effort table beside them")
    given = read_effort(Path(effort)) if isinstance(effort, str | Path) else effort
    if not paths:
        if given is None:
            raise EarmarkError("events do not say what was searched; pass effort=[earmark.Effort.of(...)]")
        yield Path("the events"), events, list(given)
    for path in paths:
        table = read_labels(path)
        if table.weights:
            raise EarmarkError(f"{path}: is a sample of the detections, so its counts would be too low")
        events = table.events + table.uncertain * table.is_review
        yield path, events, read_effort(effort_beside(path)) if given is None else list(given)


def _onsets(search: Search, threshold: float | None) -> dict[str, list[tuple[float, str]]]:
    """Each event's onset and label key, under the name that the effort table has for its recording."""
    path, events, efforts = search
    known = {each.file: each for each in efforts}
    strange = [Reference(path, name) for name in dict.fromkeys(e.file for e in events) if name not in known]
    paired = pair(strange, list(known)) if strange else {}
    if lost := [reference.name for reference in strange if reference not in paired]:
        raise EarmarkError(f"{path}: has events in {lost[0] or 'a recording'}, which its effort table lacks")
    known |= {reference.name: known[file] for reference, file in paired.items()}
    if threshold is not None and events and all(event.score is None for event in events):
        raise EarmarkError(f"{path}: lacks the scores to apply a threshold to; only CSV and Raven keep them")
    key, unsearched = cache(label_key), Counter[str]()
    sought = {file: set(map(key, each.labels)) for file, each in known.items()}
    found = defaultdict(list)
    for event in events:
        effort, labels = known[event.file], sought[event.file]
        if key(event.label) in UNNAMED - labels:  # DCASE's format keeps no label
            if len(labels) > 1:
                raise EarmarkError(f"{path}: does not say which sound each event is; use --format csv")
            event = replace(event, label=effort.labels[0])
        if effort.seconds and not 0 <= event.onset <= effort.seconds + 1:
            raise EarmarkError(f"{path}: its event at {event.onset:g} s lies outside {effort.file}")
        if key(event.label) not in labels:
            unsearched[event.label] += 1
        elif threshold is None or event.score is None or event.score >= threshold:
            found[effort.file].append((event.onset, key(event.label)))
    for label, count in unsearched.items():
        _warn(f"{path}: {label!r} was not searched for, so its {count:,} events are left out")
    return found


def _check(efforts: Sequence[Effort], timed: bool, threshold: float | None) -> None:
    searched = [each for each in efforts if each.seconds]
    if not searched:
        raise EarmarkError("no recording was searched, so there is nothing to count")
    times = Counter((each.file, label) for each in searched for label in each.labels)
    if twice := next((pair for pair, count in times.items() if count > 1), None):
        raise EarmarkError(f"{twice[0]}: was searched for {twice[1]!r} twice, and would be counted twice")
    if threshold is not None and threshold < (used := max(each.threshold or 0 for each in searched)):
        raise EarmarkError(f"the search kept only scores from {used:g} up; detect with a lower --threshold")
    doubts = {
        "could not be read, and count as not searched": [each for each in efforts if not each.seconds],
        "were searched with a warning, which the effort table notes": [
            each for each in searched if each.note
        ],
        "have no start time, so no date or hour": [each for each in searched if timed and not each.start],
    }
    for doubt, some in doubts.items():
        if some:
            _warn(f"{len(some):,} of {len(efforts):,} recordings {doubt} (first: {some[0].file})")


def _warn(message: str) -> None:
    warnings.warn(message, EarmarkWarning, stacklevel=4)
