"""The review page: a card for each event and each enrolled example, written as they are made."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.audio.decode import RATE, Samples, Seconds
from earmark.audio.excerpts import excerpts
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.labels.matching import rank
from earmark.labels.write import Format, event_lines
from earmark.review.media import picture, sound

MOST_EVENTS = 10_000
MOST_SECONDS = 8 * 3600
"""Of audio in one page, which then weighs about 200 MB."""
LONGEST_CLIP = 10.0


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
        return cls(event, start, start + len(samples) / rate, picture(samples), sound(samples))

    @property
    def row(self) -> str:
        """Its line in the saved label file, all but the verdict."""
        return list(event_lines([self.event], Format.CSV))[1].removesuffix("\n")


def best_that_fit(events: Iterable[Event]) -> list[Event]:
    ranked = sorted(events, key=rank)[:MOST_EVENTS]
    totals = accumulate(end - start for start, end in map(_with_context, ranked))
    return [event for event, total in zip(ranked, totals, strict=True) if total <= MOST_SECONDS]


def event_cards(
    path: Path, events: Iterable[Event], rates: Mapping[str, int], channel: int | None
) -> list[Card]:
    """Cards for the events of one recording. `rates` gives the rate at which a label's detector listens."""
    cards = []
    ordered = sorted(events, key=lambda event: rates.get(event.label, RATE))
    for rate, group in groupby(ordered, lambda event: rates.get(event.label, RATE)):
        spans = [(event, _with_context(event, rate / RATE)) for event in group]
        spans.sort(key=lambda pair: pair[1])
        clips = excerpts(path, (span for _, span in spans), rate, channel)
        for (event, (start, _)), samples in zip(spans, clips, strict=True):
            if start + len(samples) / rate <= event.onset:
                raise EarmarkError(f"{path}: ends before the event at {event.onset:g} s")
            cards.append(Card.of(event, start, samples, rate))
    return cards


def render(
    title: str, cards: Sequence[Card], examples: Sequence[Card], seconds: Mapping[str, float]
) -> Iterator[str]:
    """`seconds` gives the length of each recording, in the order of the timeline."""
    rows = [card.row for card in cards]
    facts = [_facts(card) | {"row": row} for card, row in zip(cards, rows, strict=True)]
    data = {
        "id": hashlib.sha256("\n".join(rows).encode(errors="replace")).hexdigest()[:16],
        "saveAs": f"{Path(title).stem}-reviewed.csv",
        "header": next(event_lines([], Format.CSV)).removesuffix("\n") + ",verdict",
        "recordings": list(seconds.items()),
        "events": facts,
        "examples": list(map(_facts, examples)),
    }
    templates = Environment(
        loader=PackageLoader("earmark.review", "."), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("page.html").generate(title=title, data=data, cards=[*cards, *examples])


def _facts(card: Card) -> dict[str, object]:
    event = card.event
    names = {"file": event.file, "label": event.label, "score": event.score}
    return names | {"onset": event.onset, "offset": event.offset, "start": card.start, "end": card.end}


def _with_context(event: Event, slowed: float = 1.0) -> tuple[Seconds, Seconds]:
    context = min(max((event.offset - event.onset) / 2, 0.2 / slowed), 0.5 / slowed)
    start = max(0.0, event.onset - context)
    return start, min(event.offset + context, start + LONGEST_CLIP / slowed)
