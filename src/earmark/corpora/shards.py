"""Decode clips on every core and lay them end to end in a few large files."""

import hashlib
import os
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earmark.audio.decode import stream
from earmark.audio.mel import RATE
from earmark.corpora.index import FULL_SCALE, PLACE, SAMPLE, shard_path
from earmark.corpora.sources.tree import Tree
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.progress import track

SHARD_SAMPLES = 2**27
"""A shard is closed once it passes 256 MB."""
LONGEST_SECONDS = 600
WORKERS = min(16, os.cpu_count() or 1)
AT_A_TIME = 8 * WORKERS

Pcm = NDArray[np.int16]


@dataclass
class Shards:
    folder: Path
    skip_unreadable: bool = False
    shard: int = 0
    offset: int = 0

    def pack(self, tree: Tree, files: Sequence[str]) -> tuple[NDArray[np.void], NDArray[np.uint64]]:
        """Each file's place, and a digest of its samples. A file that is passed over has no length."""
        places, digests = np.zeros(len(files), PLACE), np.zeros(len(files), np.uint64)
        (self.folder / "shards").mkdir(exist_ok=True)
        for row, clip in enumerate(track(self._decoded(tree, files), f"Packing {tree.location}", len(files))):
            if clip is None:
                continue
            if self.offset >= SHARD_SAMPLES:
                self.shard, self.offset = self.shard + 1, 0
            with shard_path(self.folder, self.shard).open("ab") as shard:
                shard.write(clip.data)
            places[row] = self.shard, self.offset, len(clip)
            digests[row] = int.from_bytes(hashlib.sha256(clip.data).digest()[:8])
            self.offset += len(clip)
        return places, digests

    def _decoded(self, tree: Tree, files: Sequence[str]) -> Iterator[Pcm | None]:
        with ThreadPoolExecutor(WORKERS) as pool:
            for start in range(0, len(files), AT_A_TIME):
                yield from pool.map(lambda file: self._clip(tree, file), files[start : start + AT_A_TIME])

    def _clip(self, tree: Tree, file: str) -> Pcm | None:
        with tree.local(file) as path:
            try:
                clip = _decode(path)
            except EarmarkError as error:
                if not self.skip_unreadable:
                    raise EarmarkError(f"{error} (sync.skip_unreadable passes over such files)") from error
                _warn(f"{str(error).replace(str(path), tree.where(file))}; passed over")
                return None
        if not clip.any():
            _warn(f"{tree.where(file)}: is silent; passed over")
            return None
        if len(clip) > LONGEST_SECONDS * RATE:
            _warn(f"{tree.where(file)}: only its first {LONGEST_SECONDS} s are kept")
        return clip[: LONGEST_SECONDS * RATE]


def _decode(path: Path) -> Pcm:
    chunks, length = [np.empty(0, np.float32)], 0
    for chunk in stream(path):
        chunks.append(chunk)
        if (length := length + len(chunk)) > LONGEST_SECONDS * RATE:
            break
    samples = np.concatenate(chunks)
    # Lossy codecs and float files overshoot full scale: turn those down rather than clip them.
    samples *= FULL_SCALE / max(1, abs(samples).max(initial=0))
    return np.asarray(np.rint(samples).clip(None, FULL_SCALE - 1), SAMPLE)


def _warn(message: str) -> None:
    warnings.warn(message, EarmarkWarning, stacklevel=2)
