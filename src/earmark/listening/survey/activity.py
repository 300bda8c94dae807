"""Activity by hour and date, as one offline page of heat maps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from math import sqrt

from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.errors import EarmarkError
from earmark.listening.survey.summary import Count

LONGEST_GAP = timedelta(days=7)
"""A longer run of dates without audio is drawn as one row."""


def activity_page(counts: Sequence[Count], title: str) -> Iterator[str]:
    """From counts by date and hour, and by site or not. The maps of one label share a scale."""
    maps: dict[str, dict[str, dict[date, dict[int, Count]]]] = defaultdict(lambda: defaultdict(dict))
    peaks: dict[str, float] = defaultdict(float)
    for count in counts:
        if count.date is not None and count.hour is not None:
            maps[count.label][count.site or ""].setdefault(count.date, {})[count.hour] = count
            peaks[count.label] = max(peaks[count.label], count.events_per_hour)
    if not maps:
        raise EarmarkError(
            "no recording has a start time to draw by; fill in the effort table's start column"
        )
    pages = Environment(
        loader=PackageLoader("earmark.listening.survey", "."), autoescape=True, undefined=StrictUndefined
    )
    return pages.get_template("activity.html").generate(
        title=title, maps=maps, peaks=peaks, rows=_rows, shade=_shade
    )


def _rows(dates: Sequence[date]) -> Iterator[date | None]:
    for this, following in pairwise(ordered := sorted(dates)):
        if following - this > LONGEST_GAP:
            yield from (this, None)
        else:
            yield from (this + timedelta(days) for days in range((following - this).days))
    yield ordered[-1]


def _shade(rate: float, peak: float) -> str:
    """By the square root, so that one busy hour does not wash out the rest."""
    return f"hsl(215 75% {88 - 66 * sqrt(rate / peak):.0f}%)" if rate else "#fff"
