"""Decode clips on every core and lay them end to end in a few large files."""

import hashlib
import shutil
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earmark.audio.decode import joined, stream
from earmark.audio.mel import RATE
from earmark.corpora.index import FULL_SCALE, PLACE, SAMPLE, shard_path
from earmark.corpora.sources.tree import Tree
from earmark.digests import digest
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.job import Job
from earmark.progress import track
from earmark.runtime.threads import in_order

SHARD_CLIPS = 1_024
LONGEST_SECONDS = 600
CONTENTS = np.dtype([("length", "<i8"), ("digest", "<u8")])
"""A shard ends in one of these for each file that it was made from."""

Pcm = NDArray[np.int16]


@dataclass
class Shards:
    """Each shard is one of the job's pieces until `move_to` is called, so none is made twice."""

    job: Job
    skip_unreadable: bool = False
    made: list[tuple[Path, int]] = field(default_factory=list)
    """Each shard, and how many files it was made from."""

    def make(self, tree: Tree, files: Sequence[str]) -> None:
        for start in track(range(0, len(files), SHARD_CLIPS), f"Packing the shards of {tree.location}"):
            some = files[start : start + SHARD_CLIPS]
            name = digest([(tree.where(file), tree.stamp(file)) for file in some])
            path = self.job.piece(len(self.made), name, partial(self._write, tree, some))
            self.made.append((path, len(some)))

    def pack(self, tree: Tree, files: Sequence[str]) -> tuple[NDArray[np.void], NDArray[np.uint64]]:
        """Each file's place, and a digest of its samples. A file that is passed over has no length."""
        first = len(self.made)
        self.make(tree, files)
        places, digests = np.zeros(len(files), PLACE), np.zeros(len(files), np.uint64)
        for number, (path, count) in enumerate(self.made[first:]):
            contents = np.fromfile(path, CONTENTS, offset=path.stat().st_size - count * CONTENTS.itemsize)
            rows, lengths = slice(number * SHARD_CLIPS, (number + 1) * SHARD_CLIPS), contents["length"]
            places["shard"][rows], places["length"][rows] = first + number, lengths
            places["offset"][rows], digests[rows] = lengths.cumsum() - lengths, contents["digest"]
        return places, digests

    def move_to(self, folder: Path) -> None:
        (folder / "shards").mkdir()
        for number, (path, _) in enumerate(self.made):
            shutil.move(path, shard_path(folder, number))

    def _write(self, tree: Tree, files: Sequence[str], path: Path) -> None:
        contents = np.zeros(len(files), CONTENTS)
        with path.open("wb") as shard:
            for row, clip in enumerate(in_order(partial(self._clip, tree), files)):
                if clip is not None:
                    shard.write(clip.data)
                    contents[row] = len(clip), int.from_bytes(hashlib.sha256(clip.data).digest()[:8])
            shard.write(contents.data)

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
    chunks, length = [], 0
    for chunk in stream(path):
        chunks.append(chunk)
        if (length := length + len(chunk)) > LONGEST_SECONDS * RATE:
            break
    samples = joined(chunks)
    # Lossy codecs and float files overshoot full scale: turn those down rather than clip them.
    samples *= FULL_SCALE / max(1, abs(samples).max(initial=0))
    return np.asarray(np.rint(samples).clip(None, FULL_SCALE - 1), SAMPLE)


def _warn(message: str) -> None:
    warnings.warn(message, EarmarkWarning, stacklevel=2)
