"""Sounds that come in several takes, and the file that holds them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from earmark.listening.audio.decode import Samples

Takes = Sequence[Samples]
"""Renditions of one sound."""

FILE = "takes.npz"
FULL_SCALE = 32_767


def save_takes(sounds: Iterable[Takes], labels: Sequence[int], folder: Path) -> None:
    """Sounds with the same label are of one class, such as one word from several speakers."""
    listed = list(sounds)
    takes = [take / max(abs(take).max(), 1e-9) for sound in listed for take in sound]
    np.savez(
        folder / FILE,
        samples=(np.concatenate([np.empty(0, np.float32), *takes]) * FULL_SCALE).astype(np.int16),
        lengths=np.array([len(take) for take in takes], int),
        counts=np.array([len(sound) for sound in listed], int),
        labels=np.array(labels, int),
    )


def load_takes(folder: Path) -> list[Takes]:
    with np.load(folder / FILE) as stored:
        takes = iter(np.split(stored["samples"] / np.float32(FULL_SCALE), stored["lengths"].cumsum()))
        return [[next(takes) for _ in range(count)] for count in stored["counts"]]


def load_labels(folder: Path) -> list[int]:
    with np.load(folder / FILE) as stored:
        return stored["labels"].tolist()
