"""From recordings to labels."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.find import is_hidden
from earmark.listening.audio.source import Audio
from earmark.listening.classification.clips import Embedded, embedded, named_clips
from earmark.listening.classification.fusion import Features, posteriors, typicality
from earmark.listening.runtime.model import Model
from earmark.progress import track


class Prediction(NamedTuple):
    file: str
    """The clip's path, or for an array its position, as in "array 0"."""
    label: str
    score: float
    """The label's probability among the classes, lowered for a clip that is unlike its examples."""


def classify(
    examples: str | Path | Mapping[str, Audio | Sequence[Audio]],
    audio: Audio | Sequence[Audio],
    model: Model | str | Path | None = None,
    *,
    rate: int | None = None,
    channel: int | None = None,
    independent: bool = False,
    on_error: Callable[[EarmarkError], None] | None = None,
) -> list[Prediction]:
    """Give each clip the likeliest of the examples' classes.

    `examples` is a folder with a subfolder for each class, or a mapping from labels to clips. A clip is a
    file, or an array sampled at `rate`; a folder stands for the files in it. The clips to be sorted also
    inform one another's answers, unless `independent` is set. With `on_error`, one of those that cannot
    be read is reported to it and left out.
    """
    by_label = examples if isinstance(examples, Mapping) else _subfolders(Path(examples))
    classes = {label: named_clips(by_label[label]) for label in sorted(by_label, key=str)}
    if len(classes) < 2:
        origin = "the examples" if isinstance(examples, Mapping) else examples
        raise EarmarkError(f"{origin}: needs two classes or more, each a subfolder or key with its examples")
    if empty := [label for label, clips in classes.items() if not clips]:
        raise EarmarkError(f"the class {empty[0]}: has no examples")
    queries, served = named_clips(audio), Model.load(model)
    listen = partial(embedded, served, rate=rate, channel=channel)

    known, numbers = [], []
    for number, (label, clips) in enumerate(track(classes.items(), "Reading examples")):
        for example in listen(clips):
            if example.silent:
                raise EarmarkError(f"{example.name}: is silent, so it cannot be an example of {label}")
            known.append(example)
            numbers.append(number)

    unknown = list(listen(track(queries, "Classifying"), on_error=on_error))
    chances, typical = np.zeros((2, len(unknown), len(classes)))
    if audible := [place for place, clip in enumerate(unknown) if not clip.silent]:
        support, batch = _stacked(known), _stacked([unknown[place] for place in audible])
        chances[audible] = posteriors(served, support, numbers, batch, independent=independent)
        typical[audible] = typicality(support.embeddings, numbers, batch.embeddings)
    for name in (clip.name for clip in unknown if clip.silent):
        warnings.warn(f"{name}: is silent, so its label is a guess", EarmarkWarning, stacklevel=2)
    labels = list(classes)
    return [
        Prediction(clip.name, labels[best], float(scores[best]))
        for clip, best, scores in zip(unknown, chances.argmax(1), chances * typical, strict=True)
    ]


def _stacked(clips: Sequence[Embedded]) -> Features:
    return Features(np.stack([each.embedding for each in clips]), np.stack([each.timbre for each in clips]))


def _subfolders(folder: Path) -> dict[str, Path]:
    try:
        return {path.name: path for path in folder.iterdir() if path.is_dir() and not is_hidden(path.name)}
    except OSError as error:
        raise EarmarkError(
            f"{folder}: {error.strerror}; give a folder with a subfolder for each class"
        ) from error
