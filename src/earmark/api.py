"""The verbs as Python callers and the commands use them: with label files, and models from the registry."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from io import IOBase
from pathlib import Path
from typing import Any, NamedTuple

from earmark.digests import digest
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.files import exclusive
from earmark.listening.audio.find import audio_files
from earmark.listening.audio.source import Audio
from earmark.listening.classification import classify as classification
from earmark.listening.detection import enrol
from earmark.listening.detection.calibration import calibration_for
from earmark.listening.detection.competition import check_threshold
from earmark.listening.detection.detector import Detector as Detector
from earmark.listening.detection.scan import Stream as Stream
from earmark.listening.labels.effort import Effort
from earmark.listening.labels.event import Event, label_key
from earmark.listening.labels.marks import marks_for, sounds_in
from earmark.listening.labels.read import Labels, read_labels
from earmark.listening.runtime.model import ModelSource
from earmark.listening.survey import journal
from earmark.listening.survey.detector_files import distinct_labels, split_detectors
from earmark.listening.survey.held_warnings import routed_warnings
from earmark.listening.survey.marks import vetted
from earmark.listening.survey.search import BatchSearch
from earmark.registry.fetch import load_model

Detectors = Detector | str | Path | Iterable[Detector | str | Path] | Mapping[str, Detector]
"""Detectors, their files, folders of those, or what `enroll_all` returns."""


class Findings(NamedTuple):
    events: list[Event]
    effort: list[Effort]
    """For each recording, as `summarize` takes it."""


def enroll(
    examples: Audio | Iterable[Audio] = (),
    *,
    name: str | None = None,
    labels: str | Path | Labels | Sequence[Event] | None = None,
    label: str | None = None,
    label_column: str | None = None,
    negatives: Audio | Iterable[Audio] = (),
    band: tuple[float, float] | None = None,
    start: Detector | str | Path | None = None,
    method: str | None = None,
    model: ModelSource = None,
    channel: int | None = None,
    rate: int | None = None,
    check: bool = True,
) -> Detector:
    """Learn a sound from files, folders, or arrays sampled at `rate`.

    An example holds the sound once, unless `labels` (a label file, or events) marks where it lies. `label`
    picks one sound out of a file that marks several, and the others' events are negatives. `label_column`
    names the column that holds those labels. A bad mark in a file is skipped, with a warning.
    `negatives` are recordings without the sound. `start` is a detector to improve: what it was shown is kept.
    Sound outside `band`, the lowest and highest frequency in hertz, is ignored. With `check`, there is a
    warning if the detector's `verdict` is that it is weak.
    """
    networks = start.model if isinstance(start, Detector) and model is None else load_model(model)
    stems = [Path(start).stem] if isinstance(start, str | Path) else []
    start = Detector.load(start, networks) if isinstance(start, str | Path) else start
    given = enrol.listed(examples)
    rejected: Sequence[Event] = ()
    if isinstance(labels, str | Path | Labels):
        table = labels if isinstance(labels, Labels) else read_labels(labels, label_column, any_times=True)
        paths = [Path(each) for each in given if isinstance(each, str | Path)]
        if len(paths) < len(given):
            raise EarmarkError(f"{table.path}: marks files, not arrays; pass labels=earmark.read_events(...)")
        # Beside a detector of the same name, `detect` labels rows by the file, and a review keeps that.
        names = [*stems * table.is_review, start.name] if start else [name] if name else []
        marks = vetted(marks_for(table, paths, label, names, improving=start is not None), channel)
        given, labels = [*marks.recordings], marks.events
        rejected = marks.rejected
    elif (wanted := label_column if label is None else label) is not None:
        raise EarmarkError(f"{wanted!r} picks a sound out of a label file, but none is given")
    elif labels is not None:
        labels = list(labels) if isinstance(labels, Iterable) else [labels]
        if not all(isinstance(each, Event) for each in labels):
            raise EarmarkError("labels= must be the path of a label file, or events")
    learnt = enrol.enroll(
        given,
        name=name or (start.name if start else label or "sound"),
        labels=labels,
        negatives=negatives,
        rejected=rejected,
        band=band,
        start=start,
        method=method,
        model=networks,
        channel=channel,
        rate=rate,
    )
    for example in learnt.examples:
        if example.disagrees:
            where = f"{example.source}: the sound at {example.onset:.2f} s"
            warnings.warn(f"{where} is unlike the other examples; listen to it", EarmarkWarning, stacklevel=2)
    if start and start.calibration and not learnt.calibration:
        message = (
            f"{learnt.name!r} has new scores, so its calibrated threshold is dropped; calibrate it again"
        )
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return _checked(learnt) if check else learnt


def _checked(detector: Detector) -> Detector:
    if detector.verdict.weak:
        expected = f"an F1 of {detector.verdict.expected_f1:.2f} is expected"
        message = f"{detector.name!r} looks weak: {expected}. What would help most: {detector.verdict.advice}"
        warnings.warn(message, EarmarkWarning, stacklevel=3)
    return detector


def enroll_all(
    labels: str | Path,
    recordings: str | Path | Iterable[str | Path] = (),
    *,
    only: str | Iterable[str] = (),
    label_column: str | None = None,
    start: Iterable[Detector | str | Path] = (),
    model: ModelSource = None,
    on_error: Callable[[EarmarkError], None] | None = None,
    check: bool = True,
    **options: Any,
) -> dict[str, Detector]:
    """A detector for each label in a label file, or for `only` some, with the others' events as negatives.

    `recordings` are the files and folders to use, if not all that the labels name. Each detector in `start`
    is improved by the marks that bear its name, or comes back as it was. With `on_error`, a label that
    cannot be learnt is reported to it and left out. The other options are those of `enroll`.
    When these detectors search together they compete, so that one sound gets one label.
    """
    table, networks = read_labels(labels, label_column, any_times=True), load_model(model)
    given = [Path(each) for each in ([recordings] if isinstance(recordings, str | Path) else recordings)]
    detectors: dict[str, Detector] = {}
    for each in start:
        earlier = each if isinstance(each, Detector) else Detector.load(each, networks)
        if detectors.setdefault(label_key(earlier.name), earlier) is not earlier:
            raise EarmarkError(f"two of the detectors to improve are named {earlier.name!r}")
    for label in sounds_in(table, given, [only] if isinstance(only, str) else list(only), detectors):
        try:
            known = detectors.get(label_key(label))
            detectors[label_key(label)] = enroll(
                given, labels=table, label=label, start=known, model=networks, check=False, **options
            )
        except EarmarkError as error:
            if on_error is None:
                raise
            on_error(EarmarkError(f"{label!r} was not learnt: {error}"))
    group = digest([[each.name, [(e.source, e.onset) for e in each.examples]] for each in detectors.values()])
    together = (replace(each, group=group) for each in detectors.values())
    return {each.name: _checked(each) if check else each for each in together}


def load_detectors(detectors: Detectors, model: ModelSource = None) -> list[Detector]:
    """Ready to search together: those that share a name are named after their files."""
    if isinstance(detectors, Detector | str | Path):
        detectors = [detectors]
    given = list(detectors.values() if isinstance(detectors, Mapping) else detectors)
    files, others = split_detectors([Path(each) for each in given if not isinstance(each, Detector)])
    if others or not given:
        raise EarmarkError(
            f"{others[0] if others else 'no detector'}: give .earmark files, or a folder of them"
        )
    networks = load_model(model) if files else None
    loaded = [Detector.load(path, networks) for path in files]
    labels = distinct_labels([each.name for each in loaded], files)
    found = [replace(each, name=label) for each, label in zip(loaded, labels, strict=True)]
    found += (each for each in given if isinstance(each, Detector))
    if len({label_key(each.name) for each in found}) < len(found):
        raise EarmarkError("two of the detectors have one name, so their events could not be told apart")
    return found


def search(
    detectors: Detectors,
    recordings: str | Path | Iterable[str | Path],
    *,
    threshold: float | None = None,
    channel: int | None = None,
    model: ModelSource = None,
    resume: str | Path | None = None,
    on_error: Callable[[EarmarkError], None] | None = None,
) -> Findings:
    """Search files and folders, as `earmark detect` does. `model` is for the detectors given as files.

    `resume` is a NAME.progress file in which each finished recording is noted, so that the same search
    repeats none of them. With `on_error`, a recording that cannot be read is reported to it and left out.
    """
    check_threshold(threshold)
    notes = None if resume is None else Path(resume)
    if notes and notes.suffix != journal.SUFFIX:
        raise EarmarkError(
            f"{notes}: is written to as the search goes, so its name must end in {journal.SUFFIX}"
        )
    given = list(map(Path, [recordings] if isinstance(recordings, str | Path) else recordings))
    paths = audio_files(given, on_error) if on_error else audio_files(given)
    batch, found = BatchSearch(load_detectors(detectors, model), threshold, channel), Findings([], [])
    messages: list[str] = []
    with exclusive(notes) if notes else nullcontext(), routed_warnings(messages.append):
        for path, outcome in zip(
            paths, batch.outcomes(paths, batch.journal(notes) if notes else None), strict=True
        ):
            if not isinstance(outcome, EarmarkError):
                found.events.extend(outcome.events)
                found.effort.append(outcome.effort)
                messages += outcome.warnings
            elif on_error:
                on_error(outcome)
                found.effort.append(batch.unsearched(path, str(outcome)))
            else:
                raise outcome
    for message in messages:
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    return found


def calibrate(
    detector: Detector,
    labels: str | Path | Labels,
    precision: float = 0.95,
    *,
    label: str | None = None,
    label_column: str | None = None,
) -> Detector:
    """The same detector with the threshold that gives `precision`, by a saved review of its events.

    Its `calibration` has the interval. If the review cannot show that precision, the error says how many
    more answers it needs. `label` is what the review calls its events, if not by its name.
    """
    review = labels if isinstance(labels, Labels) else read_labels(labels, label_column)
    name = detector.name if label is None else label
    try:
        calibration = calibration_for(review, name, precision, [*detector.examples, *detector.negatives])
    except EarmarkError as error:
        raise EarmarkError(f"{review.path}: {name!r}: {error}") from error
    return replace(detector, calibration=calibration)


def classify(
    examples: str | Path | Mapping[str, Audio | Sequence[Audio]],
    audio: Audio | Sequence[Audio],
    model: ModelSource = None,
    *,
    rate: int | None = None,
    channel: int | None = None,
    independent: bool = False,
    on_error: Callable[[EarmarkError], None] | None = None,
) -> list[classification.Prediction]:
    """Give each clip the likeliest of the classes in `examples`: subfolders, or labels mapped to clips.

    The clips inform one another's answers, unless `independent` is set. With `on_error`, a clip that
    cannot be read is reported to it and left out.
    """
    if not isinstance(examples, str | Path | Mapping):
        raise EarmarkError(f"the examples must be a folder or a mapping, not {type(examples).__name__}")
    for clips in [audio, *(examples.values() if isinstance(examples, Mapping) else ())]:
        if isinstance(clips, bytes | bytearray | IOBase) or not isinstance(clips, Path | Iterable):
            raise EarmarkError(f"clips must be paths, or numpy arrays with rate=, not {type(clips).__name__}")
    networks = load_model(model)
    return classification.classify(
        examples, audio, networks, rate=rate, channel=channel, independent=independent, on_error=on_error
    )
