"""The verbs as Python callers and the commands use them: with label files, and models from the registry."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from io import IOBase
from os import PathLike
from pathlib import Path
from typing import Any, Self

from earmark.audio.source import Audio
from earmark.classification import classify as classification
from earmark.detection import detector, enrol
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.labels.event import Event, label_key
from earmark.labels.marks import marks_for, sounds_in
from earmark.labels.read import Labels, read_labels
from earmark.registry.resolve import resolve
from earmark.runtime.model import Model
from earmark.survey.marks import vetted

ModelSource = Model | str | Path | None
"""A model's folder, a URI such as `models:/earmark@champion`, or None for the packaged model."""


def load_model(source: ModelSource) -> Model:
    return source if isinstance(source, Model) else Model.load(resolve(source))


class Detector(detector.Detector):
    """A learnt sound: `detect` finds it, and `save` and `load` keep it in a .earmark file."""

    @classmethod
    def load(cls, path: str | Path, model: ModelSource = None) -> Self:
        if not isinstance(path, str | PathLike):
            raise EarmarkError(f"a detector file must be given by its path, not {type(path).__name__}")
        return super().load(path, load_model(model))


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
) -> Detector:
    """Learn a sound from files, folders, or arrays sampled at `rate`.

    An example holds the sound once, unless `labels` (a label file, or events) marks where it lies. `label`
    picks one sound out of a file that marks several, and the others' events are negatives. `label_column`
    names the column that holds those labels. A bad mark in a file is skipped, with a warning.
    `negatives` are recordings without the sound. `start` is a detector to improve: what it was shown is kept.
    Sound outside `band`, the lowest and highest frequency in hertz, is ignored.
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
    return Detector(*(getattr(learnt, each.name) for each in fields(learnt)))


def enroll_all(
    labels: str | Path,
    recordings: str | Path | Iterable[str | Path] = (),
    *,
    only: str | Iterable[str] = (),
    label_column: str | None = None,
    start: Iterable[Detector | str | Path] = (),
    model: ModelSource = None,
    on_error: Callable[[EarmarkError], None] | None = None,
    **options: Any,
) -> dict[str, Detector]:
    """A detector for each label in a label file, or for `only` some, with the others' events as negatives.

    `recordings` are the files and folders to use, if not all that the labels name. Each detector in `start`
    is improved by the marks that bear its name, or comes back as it was. With `on_error`, a label that
    cannot be learnt is reported to it and left out. The other options are those of `enroll`.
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
                given, labels=table, label=label, start=known, model=networks, **options
            )
        except EarmarkError as error:
            if on_error is None:
                raise
            on_error(EarmarkError(f"{label!r} was not learnt: {error}"))
    return {each.name: each for each in detectors.values()}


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
