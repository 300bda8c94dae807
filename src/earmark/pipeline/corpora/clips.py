"""A selection of a corpus's clips, read from the shards on demand."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array, csr_array

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.index import EVENT, FULL_SCALE, SAMPLE, shard_path


@dataclass(frozen=True)
class Noise:
    """The noisy variant: every clip has its own fixed stretch of one background."""

    backgrounds: "Clips"
    snr_db: float
    seed: int

    def under(self, clip: NDArray[np.float32], shard: int, offset: int) -> NDArray[np.float32]:
        stretch = self.backgrounds.stretch(len(clip), np.random.default_rng([self.seed, shard, offset]))
        ratio = np.mean(clip**2) / max(float(np.mean(stretch**2)), 1e-12)
        return np.asarray(stretch * np.sqrt(ratio / 10 ** (self.snr_db / 10)), np.float32)


@dataclass(frozen=True, eq=False)
class Clips:
    folder: Path
    classes: list[str]
    places: NDArray[np.void]
    membership: csr_array
    """(clip, class), boolean."""
    noise: Noise | None = None
    strong_labels: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, EVENT))
    """In order of clip. Empty unless the clips were cut from labelled recordings."""

    def __len__(self) -> int:
        return len(self.places)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """In samples."""
        return self.places["length"]

    def labels(self, clip: int) -> Sequence[int]:
        start, end = self.membership.indptr[clip : clip + 2]
        return list(map(int, self.membership.indices[start:end]))

    def events(self, clip: int) -> list[tuple[int, int, int]]:
        """The class, onset and offset, in samples, of each strong label. A clip with only tags has none."""
        start, end = (bisect_left(self.strong_labels["clip"], number) for number in (clip, clip + 1))
        return [event[1:] for event in self.strong_labels[start:end].tolist()]

    def targets(self, clips: ArrayLike) -> NDArray[np.float32]:
        """Multi-hot: (clip, class)."""
        return np.asarray(self.membership[np.asarray(clips)].toarray(), np.float32)

    def members(self, label: int) -> NDArray[np.int64]:
        """The clips of one class."""
        start, end = self._by_class.indptr[label : label + 2]
        return np.asarray(self._by_class.indices[start:end], np.int64)

    def read(self, clip: int) -> NDArray[np.float32]:
        """One clip at 16 kHz."""
        shard, offset, length = self.places[int(clip)].item()
        path = shard_path(self.folder, shard)
        stored = np.fromfile(path, SAMPLE, length, offset=offset * SAMPLE.itemsize)
        if len(stored) < length:
            raise EarmarkError(f"{path}: the shard is cut short; run sync again")
        samples = stored * np.float32(1 / FULL_SCALE)
        return samples + self.noise.under(samples, shard, offset) if self.noise else samples

    def stretch(self, samples: int, random: np.random.Generator) -> NDArray[np.float32]:
        """Of any one clip, from anywhere in it, looped if need be."""
        clip = self.read(int(random.integers(len(self))))
        return clip.take(random.integers(len(clip)) + np.arange(samples), mode="wrap")

    def batch(self, clips: Iterable[int], samples: int) -> NDArray[np.float32]:
        """The start of each clip, padded with silence: (clip, sample)."""
        chosen = list(clips)
        batch = np.zeros((len(chosen), samples), np.float32)
        for row, clip in zip(batch, chosen, strict=True):
            start = self.read(clip)[:samples]
            row[: len(start)] = start
        return batch

    @cached_property
    def _by_class(self) -> csc_array:
        return self.membership.tocsc()
