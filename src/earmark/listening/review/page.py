"""The review page: a card for each event and each enrolled example."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, repeat
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import RATE, Samples, Seconds, duration
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.detection.storage import Stored
from earmark.listening.labels.event import Event
from earmark.listening.labels.read import WEIGHT
from earmark.listening.labels.write import Format, event_lines
from earmark.listening.review.media import picture, sound
from earmark.listening.review.names import fingerprints, relative_names
from earmark.listening.runtime.threads import in_order

MOST_EVENTS = 10_000
MOST_SECONDS = 8 * 3600
"""Of audio in one page, which then weighs about 200 MB."""
LONGEST_CLIP = 10.0
MOST_EXAMPLES = 24
"""Of each detector."""
DETAILS = ("low_hz", "high_hz", "channel")
"""Columns that a saved review has only where its events do."""


class Standing(NamedTuple):
    """What is known of an event before the page is opened."""

    verdict: str = "unreviewed"
    weight: float | None = None
    rank: int = 0
    """In a sample: the detections that it stands for, and its place in the draw."""


@dataclass(frozen=True)
class Card:
    event: Event
    start: Seconds
    end: Seconds
    """The stretch of the recording that is shown and played."""
    picture: str
    sound: str
    standing: Standing = field(default_factory=Standing)

    @classmethod
    def of(cls, event: Event, start: Seconds, samples: Samples, rate: int) -> "Card":
        """Samples at a rate above the model's, a bat's say, are slowed down into hearing."""
        if not len(samples):
            raise EarmarkError(f"{event.file}: ends before the event at {event.onset:g} s")
        return cls(event, start, start + len(samples) / rate, picture(samples), sound(samples))


def first_that_fit(events: Iterable[Event]) -> list[Event]:
    ranked = list(islice(events, MOST_EVENTS))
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
    standings: Mapping[Event, Standing] = field(default_factory=dict)
    """Under the events as the label file has them."""
    answered_at: float = 0.0
    """When a saved review was written, in Unix time. The browser's answers count only if they are later."""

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
            passes[heard_as].append(event)
        for (rate, searched_channel), group in passes.items():
            spans = {event: _with_context(event, rate / RATE) for event in group}
            group.sort(key=spans.__getitem__)
            clips = excerpts(path, map(spans.__getitem__, group), rate, searched_channel)
            cuts = zip(group, (spans[event][0] for event in group), clips, repeat(rate))
            cards += in_order(lambda cut: Card.of(*cut), cuts)
        self.lengths[str(path)] = max(duration(path), *(card.end for card in cards))
        self.events += (
            replace(
                card,
                event=replace(card.event, file=str(path)),
                standing=self.standings.get(card.event, Standing()),
            )
            for card in cards
        )

    def html(self) -> Iterator[str]:
        names, prints = relative_names(list(self.lengths)), fingerprints(list(self.lengths))
        events, seen = [], Counter[str]()
        for card in self.events:
            event = card.event
            seen[
                key := _digest([prints[event.file], f"{event.onset:.4f} {event.offset:.4f}", event.label])
            ] += 1
            events.append(
                _facts(card, names[event.file])
                | {name: value for name in DETAILS if (value := getattr(event, name)) is not None}
                | {"key": f"{key}.{seen[key]}", "verdict": card.standing.verdict, "rank": card.standing.rank}
                | ({WEIGHT: card.standing.weight} if card.standing.weight else {})
            )
        rows = list(event_lines([card.event for card in self.events], Format.CSV))[1:]
        data: dict[str, Any] = {
            "id": _digest(sorted(seen)),
            "formerId": _digest(row.removesuffix("\n") for row in rows),
            "answeredAt": 1000 * self.answered_at,
            "saveAs": f"{Path(self.title).stem.removesuffix('-reviewed')}-reviewed.csv",
            "details": [name for name in (*DETAILS, WEIGHT) if any(name in event for event in events)],
            "recordings": [(names[file], seconds) for file, seconds in self.lengths.items()],
            "events": events,
            "examples": [_facts(card, PureWindowsPath(card.event.file).name) for card in self.examples],
        }
        loader = PackageLoader("earmark.listening.review", ".")
        template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template(
            "page.html"
        )
        sampled = WEIGHT in data["details"]
        return template.generate(
            title=self.title, data=data, cards=[*self.events, *self.examples], sampled=sampled
        )


def _facts(card: Card, file: str) -> dict[str, object]:
    event = card.event
    names = {"file": file, "label": event.label, "score": event.score}
    return names | {"onset": event.onset, "offset": event.offset, "start": card.start, "end": card.end}


def _digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]


def _with_context(event: Event, slowed: float = 1.0) -> tuple[Seconds, Seconds]:
    """Room enough on each side to move an end, or to mark a neighbour that was missed."""
    context = min(max(1.5 * (event.offset - event.onset), 0.3 / slowed), 1.5 / slowed)
    start = max(0.0, event.onset - context)
    return start, min(event.offset + context, start + LONGEST_CLIP / slowed)
