"""Where each clip of a synced corpus lies, and what it is."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from earmark.listening.audio.mel import RATE

MILLISECOND = RATE // 1000
FULL_SCALE = 32_768
SAMPLE = np.dtype("<i2")
PLACE = np.dtype([("shard", "<i4"), ("offset", "<i8"), ("length", "<i8")])
"""Offsets and lengths count samples."""
EVENT = np.dtype([("clip", "<i8"), ("label", "<i4"), ("onset", "<i8"), ("offset", "<i8")])
"""A strong label. Times count samples from the start of the clip."""


class Part(IntEnum):
    """What a clip is for. Taggers are judged on HOLDOUT; few-shot learners may train on it."""

    UNUSED = 0
    TRAIN = 1
    HOLDOUT = 2
    VALIDATION = 3
    TEST = 4
    DOMAIN = 5
    ROOMS = 6
    BACKGROUNDS = 7
    SEQUENCES = 8
    UNLABELLED = 9
    SPEECH = 10
    TRAINING_BACKGROUNDS = 11


def shard_path(folder: Path, shard: int) -> Path:
    return folder / "shards" / f"{shard:05d}.pcm"


def carrying(labels: csr_array, classes: list[int]) -> NDArray[np.bool_]:
    """Which clips have any of these classes. labels: (clip, class)."""
    wanted = np.zeros(labels.shape[1], bool)
    wanted[classes] = True
    return np.asarray(labels @ wanted)


@dataclass(frozen=True)
class Index:
    parts: NDArray[np.uint8]
    places: NDArray[np.void]
    labels: csr_array
    """(clip, class), boolean, over the corpus's whole vocabulary."""
    events: NDArray[np.void]
    """In order of clip. Empty unless the clips were cut from labelled recordings."""

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "parts": self.parts,
            "places": self.places,
            "label_starts": self.labels.indptr.astype("<i8"),
            "labels": self.labels.indices.astype("<i4"),
            **({"events": self.events} if len(self.events) else {}),
        }

    def save(self, folder: Path) -> None:
        (folder / "index").mkdir()
        for name, array in self.arrays().items():
            np.save(folder / "index" / f"{name}.npy", array)

    @classmethod
    def load(cls, folder: Path, classes: int) -> Self:
        parts, places, starts, labels = (
            np.load(folder / "index" / f"{name}.npy")
            for name in ("parts", "places", "label_starts", "labels")
        )
        membership = csr_array((np.ones(len(labels), bool), labels, starts), (len(parts), classes))
        events = folder / "index" / "events.npy"
        return cls(parts, places, membership, np.load(events) if events.exists() else np.zeros(0, EVENT))
