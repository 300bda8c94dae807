"""Enrolment: from the recordings that a person has to a detector."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from earmark.audio.find import audio_files
from earmark.audio.source import Audio, Source
from earmark.detection import intake
from earmark.detection.detector import Detector
from earmark.detection.example import Example, in_samples
from earmark.detection.methods import method_named
from earmark.detection.mining import hard_negatives
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.runtime.hearing import hear
from earmark.runtime.model import Model


def enroll(
    examples: Audio | Iterable[Audio],
    *,
    name: str = "sound",
    labels: Sequence[Event] | None = None,
    negatives: Audio | Iterable[Audio] = (),
    rejected: Sequence[Event] = (),
    uncertain: Sequence[Event] = (),
    start: Detector | None = None,
    method: str | None = None,
    model: Model | str | Path | None = None,
    channel: int | None = None,
    rate: int | None = None,
) -> Detector:
    """Learn a sound from files, folders, or arrays at `rate`.

    A recording that `labels` or `rejected` names is marked, and may be of any length. Any other holds the
    sound once. `negatives` are recordings without it. Nothing is learnt from `uncertain` stretches.
    What `start` has been shown is kept.
    """
    networks, method = Model.load(model), method or (start.method if start else "match")
    curate = method_named(method).curate
    given = intake.recordings(_sources(examples, channel, rate), labels or (), rejected)
    others = [intake.Recording(each, each.name or "an array") for each in _sources(negatives, channel, rate)]
    if both := {each.source.name for each in given} & {each.source.name for each in others} - {""}:
        raise EarmarkError(f"{min(both)}: is given both as an example and as a negative")
    if not (start or any(each.marks or each.unmarked for each in given)):
        raise EarmarkError("there is no example to learn from")
    heard_at = start.rate if start else intake.rate_for(given)

    known = [*(start.examples if start else ()), *(e for each in given for e in each.marked(heard_at))]
    if unmarked := [(each.title, each.whole(heard_at)) for each in given if each.unmarked]:
        heard = [hear(networks, samples) for _, samples in unmarked]
        spans = curate(networks, heard, [each.sight(networks) for each in known])
        known += [
            Example.cut(*each, *in_samples(s), heard_at) for each, s in zip(unmarked, spans, strict=True)
        ]
    wrong = [
        *(start.negatives if start else ()),
        *(e for each in given for e in each.examples(each.rejected, heard_at)),
    ]
    detector = Detector.learn(name, method, heard_at, known, wrong, networks)

    reviewed = bool(start or rejected)  # Between answers to a review, nothing is known.
    marked = [each for each in given if each.marks and not reviewed]
    if mined := hard_negatives(detector, others, marked, uncertain):
        return Detector.learn(name, method, heard_at, known, wrong + mined, networks)
    return detector


def _sources(audio: Audio | Iterable[Audio], channel: int | None, rate: int | None) -> list[Source]:
    found: dict[object, Source] = {}
    for number, each in enumerate([audio] if isinstance(audio, Audio) else audio):
        if isinstance(each, str | Path):
            found |= {path: Source(path, channel) for path in audio_files([each])}
        else:
            found[number] = Source(np.asarray(each), channel, rate)
    return list(found.values())
