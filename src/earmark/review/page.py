"""The review page: a card for each event and each enrolled example."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, repeat
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.audio.decode import RATE, Samples, Seconds, duration
from earmark.audio.excerpts import excerpts
from earmark.detection.storage import Stored
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.labels.matching import rank
from earmark.labels.write import Format, event_lines
from earmark.review.media import picture, sound
from earmark.runtime.threads import in_order

MOST_EVENTS = 10_000
MOST_SECONDS = 8 * 3600
"""Of audio in one page, which then weighs about 200 MB."""
LONGEST_CLIP = 10.0
MOST_EXAMPLES = 24
"""Of each detector."""
DETAILS = ("low_hz", "high_hz", "channel")
"""Columns that a saved review has only where its events do."""


@dataclass(frozen=True)
class Card:
    event: Event
    start: Seconds
    end: Seconds
    """The stretch of the recording that is shown and played."""
    picture: str
    sound: str

    @classmethod
    def of(cls, event: Event, start: Seconds, samples: Samples, rate: int) -> "Card":
        """Samples at a rate above the model's, a bat's say, are slowed down into hearing."""
        if not len(samples):
            raise EarmarkError(f"{event.file}: ends before the event at {event.onset:g} s")
        return cls(event, start, start + len(samples) / rate, picture(samples), sound(samples))

    def row(self, details: Sequence[str]) -> str:
        """Its line in the saved label file, all but the verdict."""
        line = list(event_lines([self.event], Format.CSV))[1].removesuffix("\n")
        values = (getattr(self.event, name) for name in details)
        return ",".join([line, *("" if value is None else str(value) for value in values)])


def best_that_fit(events: Iterable[Event]) -> list[Event]:
    ranked = sorted(events, key=rank)[:MOST_EVENTS]
    totals = accumulate(end - start for start, end in map(_with_context, ranked))
    return [event for event, total in zip(ranked, totals, strict=True) if total <= MOST_SECONDS]


@dataclass
class Page:
    title: str
    events: list[Card] = field(default_factory=list)
    examples: list[Card] = field(default_factory=list)
    lengths: dict[str, Seconds] = field(default_factory=dict)
    """Of each recording, in the order of the timeline."""
    rates: dict[str, int] = field(default_factory=dict)
    """The rate at which each label's detector listens."""

    def add_detector(self, detector: Stored) -> None:
        self.rates[detector.name] = detector.rate
        for example in detector.examples[:MOST_EXAMPLES]:
            event = Event(example.source, example.onset, example.offset, detector.name)
            start, end = _with_context(event, detector.rate / RATE)
            before = min(example.start, round((event.onset - start) * detector.rate))
            samples = example.surroundings[example.start - before :][: round((end - start) * detector.rate)]
            self.examples.append(Card.of(event, event.onset - before / detector.rate, samples, detector.rate))

    def add_recording(self, path: Path, events: Iterable[Event], channel: int | None) -> None:
        """All of its events or, if it cannot be read, none."""
        cards: list[Card] = []
        passes = defaultdict(list)
        for event in events:
            heard_as = self.rates.get(event.label, RATE), channel or event.channel
            passes[heard_as].append(replace(event, file=str(path)))
        for (rate, heard), group in passes.items():
            spans = {event: _with_context(event, rate / RATE) for event in group}
            group.sort(key=spans.__getitem__)
            clips = excerpts(path, map(spans.__getitem__, group), rate, heard)
            cuts = zip(group, (spans[event][0] for event in group), clips, repeat(rate))
            cards += in_order(lambda cut: Card.of(*cut), cuts)
        self.lengths[str(path)] = max(duration(path), *(card.end for card in cards))
        self.events += cards

    def html(self) -> Iterator[str]:
        details = [name for name in DETAILS if any(getattr(card.event, name) for card in self.events)]
        rows = [card.row(details) for card in self.events]
        data = {
            "id": hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:16],
            "saveAs": f"{Path(self.title).stem}-reviewed.csv",
            "header": ",".join([next(event_lines([], Format.CSV)).removesuffix("\n"), *details, "verdict"]),
            "recordings": list(self.lengths.items()),
            "events": [_facts(card) | {"row": row} for card, row in zip(self.events, rows, strict=True)],
            "examples": list(map(_facts, self.examples)),
        }
        loader = PackageLoader("earmark.review", ".")
        template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template(
            "page.html"
        )
        return template.generate(title=self.title, data=data, cards=[*self.events, *self.examples])


def _facts(card: Card) -> dict[str, object]:
    event = card.event
    names = {"file": event.file, "label": event.label, "score": event.score}
    return names | {"onset": event.onset, "offset": event.offset, "start": card.start, "end": card.end}


def _with_context(event: Event, slowed: float = 1.0) -> tuple[Seconds, Seconds]:
    context = min(max((event.offset - event.onset) / 2, 0.2 / slowed), 0.5 / slowed)
    start = max(0.0, event.onset - context)
    return start, min(event.offset + context, start + LONGEST_CLIP / slowed)
