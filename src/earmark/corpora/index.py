"""Where each clip of a synced corpus lies, and what it is."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

FULL_SCALE = 32_768
SAMPLE = np.dtype("<i2")
PLACE = np.dtype([("shard", "<i4"), ("offset", "<i8"), ("length", "<i8")])
"""Offsets and lengths count samples."""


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

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "parts": self.parts,
            "places": self.places,
            "label_starts": self.labels.indptr.astype("<i8"),
            "labels": self.labels.indices.astype("<i4"),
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
        return cls(
            parts, places, csr_array((np.ones(len(labels), bool), labels, starts), (len(parts), classes))
        )
