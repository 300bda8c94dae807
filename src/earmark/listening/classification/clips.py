"""Files and arrays as embeddings and timbres, without holding all their audio at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Samples, joined
from earmark.listening.audio.find import audio_files
from earmark.listening.audio.mel import RATE
from earmark.listening.audio.source import Audio, Source
from earmark.listening.classification.timbre import timbre
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats

HELD_SAMPLES = 2**23
"""Clips are decoded until they add up to this many samples, then embedded together and let go."""


class Embedded(NamedTuple):
    name: str
    embedding: Floats
    timbre: Floats
    silent: bool


def named_clips(audio: Audio | Sequence[Audio]) -> list[tuple[str, Audio]]:
    """In the order given, with folders opened, and a file that is named twice only once."""
    clips: dict[Path | int, tuple[str, Audio]] = {}
    for place, item in enumerate([audio] if isinstance(audio, str | Path | np.ndarray) else audio):
        if isinstance(item, str | Path):
            for file in audio_files([item]):
                clips.setdefault(file.absolute(), (str(file), file))
        else:
            clips[place] = f"array {place}", item
    return list(clips.values())


def embedded(
    model: Model,
    clips: Iterable[tuple[str, Audio]],
    *,
    rate: int | None,
    channel: int | None,
    on_error: Callable[[EarmarkError], None] | None = None,
) -> Iterator[Embedded]:
    held: list[tuple[str, Samples]] = []
    size = 0
    for name, clip in clips:
        try:
            samples = joined(Source(clip, channel, rate).chunks(RATE))
        except EarmarkError as error:
            if on_error is None:
                raise
            on_error(error)
            continue
        held.append((name, samples))
        if (size := size + len(samples)) >= HELD_SAMPLES:
            yield from _embed(model, held)
            held, size = [], 0
    yield from _embed(model, held)


def _embed(model: Model, clips: list[tuple[str, Samples]]) -> Iterator[Embedded]:
    embeddings = model.embed_clips([samples for _, samples in clips])
    for (name, samples), embedding in zip(clips, embeddings, strict=True):
        yield Embedded(name, embedding, timbre(samples), not samples.any())
