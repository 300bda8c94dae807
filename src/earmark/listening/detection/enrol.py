"""Enrolment: from the recordings that a person has to a detector."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import IOBase
from pathlib import Path
from typing import Any

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.audio.find import audio_files
from earmark.listening.audio.source import Audio, Source
from earmark.listening.detection import validation
from earmark.listening.detection.band import limits
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.example import Example
from earmark.listening.detection.methods import method_named
from earmark.listening.detection.search import Match, matches
from earmark.listening.labels.event import Event
from earmark.listening.runtime.blocks import Band
from earmark.listening.runtime.model import Model

HARDEST = 32
"""Negatives that are kept from the recordings without the sound."""


def enroll(
    examples: Audio | Iterable[Audio],
    *,
    name: str = "sound",
    labels: Sequence[Event] | None = None,
    negatives: Audio | Iterable[Audio] = (),
    rejected: Sequence[Event] = (),
    band: Band | None = None,
    start: Detector | None = None,
    method: str | None = None,
    model: Model | str | Path | None = None,
    channel: int | None = None,
    rate: int | None = None,
) -> Detector:
    """Learn a sound from files, folders, or arrays at `rate`.

    A recording that `labels` or `rejected` names is marked, and may be of any length. Any other holds the
    sound once. `negatives` are recordings without it. Sound outside `band`, or else outside the marks'
    boxes, is ignored. What `start` has been shown is kept.
    """
    networks, method = Model.load(model), method or (start.method if start else "match")
    locate = method_named(method).locate
    given = validation.recordings(_sources(examples, channel, rate), labels or (), rejected)
    others = [
        validation.ExampleRecording(each, each.name or "an array")
        for each in _sources(negatives, channel, rate)
    ]
    if both := {each.source.name for each in given} & {each.source.name for each in others} - {""}:
        raise EarmarkError(f"{min(both)}: is given both as an example and as a negative")
    if not (start or any(each.marks or each.unmarked for each in given)):
        raise EarmarkError("there is no example to learn from")
    box = _checked(band) if band is not None else start.box if start else validation.box_of(given)
    analysed_at = start.rate if start else validation.rate_for(given, box)
    if box and box[0] >= analysed_at / 2:
        raise EarmarkError(
            f"the band lies above the {analysed_at / 2:,.0f} Hz that this detector's examples hold"
        )

    right = [example for each in given for example in each.marked(analysed_at)]
    if unmarked := [(each.title, each.whole(analysed_at)) for each in given if each.unmarked]:
        marked = [*(start.examples if start else ()), *right]
        spans = locate(networks, [samples for _, samples in unmarked], marked, limits(box, analysed_at))
        for (title, samples), span in zip(unmarked, spans, strict=True):
            if span.length > validation.LONGEST_SOUND * analysed_at:
                limit = f"more than the limit of {validation.LONGEST_SOUND} s; cut it, or mark a part of it"
                raise EarmarkError(f"{title}: the sound lasts {span.length / analysed_at:.0f} s, {limit}")
            right.append(replace(Example.cut(title, samples, *span, analysed_at), located=True))
    wrong = [example for each in given for example in each.examples(each.rejected, analysed_at)]
    if start:
        right, wrong = _added(start.examples, right, wrong), _added(start.negatives, wrong, right)
    if not right:
        raise EarmarkError("every example has been rejected, so there is none to learn from")
    detector = Detector.learn(name, method, analysed_at, box, right, wrong, networks)
    if mined := _hard_negatives(detector, others):
        detector = Detector.learn(name, method, analysed_at, box, right, _added(wrong, mined, []), networks)
    if not start:
        return detector
    same_scores = _sources_of_scores(start) == _sources_of_scores(detector)
    return replace(detector, group=start.group, calibration=start.calibration if same_scores else None)


def _sources_of_scores(detector: Detector) -> tuple[object, ...]:
    shown = ([each.content for each in sounds] for sounds in (detector.examples, detector.negatives))
    return detector.model.version, detector.method, detector.box, *shown


def _added(earlier: Sequence[Example], new: Sequence[Example], contrary: Sequence[Example]) -> list[Example]:
    """A stretch that is given again counts once, with its latest verdict."""
    again = {each.content for each in (*new, *contrary)}
    return [*(each for each in earlier if each.content not in again), *new]


def _hard_negatives(detector: Detector, recordings: Sequence[validation.ExampleRecording]) -> list[Example]:
    """The moments of these recordings that the detector comes closest to taking for its sound."""
    found = (
        (match, recording)
        for recording in recordings
        for match in matches([detector.matcher], recording.source.channels(detector.rate))
    )
    hardest = heapq.nlargest(HARDEST, found, key=lambda pair: pair[0].score)

    def event(match: Match) -> Event:
        onset, offset = match.start / detector.rate, match.end / detector.rate
        return Event("", onset, min(offset, onset + validation.LONGEST_SOUND), "", channel=match.channel)

    chosen = ((each, [event(match) for match, own in hardest if own is each]) for each in recordings)
    return [example for each, events in chosen for example in each.examples(events, detector.rate)]


def _checked(band: Band) -> Band:
    try:
        low, high = map(float, band)
    except (TypeError, ValueError):
        low = high = 0
    if not 0 <= low < high <= validation.HIGHEST_HZ:
        raise EarmarkError(f"the band must be a lower and a higher frequency in hertz, not {band!r}")
    return low, high


def listed(audio: Audio | Iterable[Audio]) -> list[Any]:
    several = isinstance(audio, Iterable) and not isinstance(audio, Audio | bytes | bytearray | IOBase)
    return list(audio) if several else [audio]  # type: ignore[arg-type]


def _sources(audio: Audio | Iterable[Audio], channel: int | None, rate: int | None) -> list[Source]:
    found: dict[object, Source] = {}
    for number, each in enumerate(listed(audio)):
        if isinstance(each, str | Path):
            found |= {path: Source(path, channel) for path in audio_files([each])}
        elif isinstance(each, np.ndarray | list | tuple):
            found[number] = Source(np.asarray(each), channel, rate)
        else:
            raise EarmarkError(
                f"audio must be a path, or a numpy array with rate=, not {type(each).__name__}"
            )
    return list(found.values())
