"""Decode clips on every core and lay them end to end in a few large files."""

import hashlib
import shutil
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earmark.digests import digest
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import Samples, joined, stream
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.audio.mel import RATE
from earmark.listening.runtime.threads import in_order
from earmark.pipeline.corpora.cuts import SHORTEST_BACKGROUND, Cut
from earmark.pipeline.corpora.index import FULL_SCALE, MILLISECOND, PLACE, SAMPLE, shard_path
from earmark.pipeline.corpora.sources.tree import Tree
from earmark.pipeline.job import Job
from earmark.progress import track

SHARD_CLIPS = 1_024
LONGEST_SECONDS = 600
CONTENTS = np.dtype([("length", "<i8"), ("digest", "<u8")])
"""A shard ends in one of these for each file that it was made from."""

Pcm = NDArray[np.int16]
NOTHING: Pcm = np.zeros(0, SAMPLE)


class UnreadableError(EarmarkError):
    """A shard cannot be made until some of its files are mended."""


@dataclass
class Shards:
    """Each shard is one of the job's pieces, and stays one until the task is over, so none is made twice."""

    job: Job
    skip_unreadable: bool = False
    made: list[tuple[Path, int]] = field(default_factory=list)
    """Each shard, and how many files it was made from."""
    faults: dict[str, str] = field(default_factory=dict)
    """What is wrong with each unreadable file."""

    def make(self, tree: Tree, files: Sequence[str], cuts: Mapping[str, Cut]) -> None:
        """`cuts` has those of the files that are stretches of recordings."""
        for start in track(range(0, len(files), SHARD_CLIPS), f"Packing the shards of {tree.location}"):
            some = files[start : start + SHARD_CLIPS]
            name = digest([(tree.where(file), tree.stamp(_recording(file, cuts))) for file in some])
            path = Path()
            with suppress(UnreadableError):  # go on, to find the others
                path = self.job.piece(len(self.made), name, partial(self._write, tree, some, cuts))
            self.made.append((path, len(some)))

    def pack(
        self, tree: Tree, files: Sequence[str], cuts: Mapping[str, Cut]
    ) -> tuple[NDArray[np.void], NDArray[np.uint64]]:
        """Each file's place, and a digest of its samples. A file that is passed over has no length."""
        first = len(self.made)
        self.make(tree, files, cuts)
        places, digests = np.zeros(len(files), PLACE), np.zeros(len(files), np.uint64)
        for number, (path, count) in enumerate(() if self.faults else self.made[first:]):
            contents = np.fromfile(path, CONTENTS, offset=path.stat().st_size - count * CONTENTS.itemsize)
            rows, lengths = slice(number * SHARD_CLIPS, (number + 1) * SHARD_CLIPS), contents["length"]
            places["shard"][rows], places["length"][rows] = first + number, lengths
            places["offset"][rows], digests[rows] = lengths.cumsum() - lengths, contents["digest"]
        return places, digests

    def require_readable(self) -> None:
        """Name every file that could not be read."""
        advice = "(sync.skip_unreadable passes over such files)"
        if len(faults := list(self.faults.values())) == 1:
            raise EarmarkError(f"{faults[0]} {advice}")
        if faults:
            raise EarmarkError("\n  ".join([f"{len(faults):,} files cannot be read {advice}:", *faults]))

    def link_into(self, folder: Path) -> None:
        (folder / "shards").mkdir()
        for number, (path, _) in enumerate(self.made):
            try:
                shard_path(folder, number).hardlink_to(path)
            except OSError:  # another file system, or one without links
                shutil.copyfile(path, shard_path(folder, number))

    def _write(self, tree: Tree, files: Sequence[str], cuts: Mapping[str, Cut], path: Path) -> None:
        """A recording is decoded once for all its cuts in the shard."""
        groups = [list(names) for _, names in groupby(files, lambda name: _recording(name, cuts))]
        contents, whole = [], True
        with path.open("wb") as shard:
            for names, clips in zip(groups, in_order(partial(_clips, tree, cuts), groups), strict=True):
                if isinstance(clips, str):
                    if self.skip_unreadable:
                        _warn(f"{clips}; passed over")
                    else:
                        self.faults.setdefault(tree.where(_recording(names[0], cuts)), clips)
                        whole = False
                    clips = [NOTHING] * len(names)
                for clip in clips:
                    shard.write(clip.data)
                    checksum = int.from_bytes(hashlib.sha256(clip.data).digest()[:8])
                    contents.append((len(clip), checksum if len(clip) else 0))
            shard.write(np.array(contents, CONTENTS).data)
        if not whole:
            raise UnreadableError


def _recording(name: str, cuts: Mapping[str, Cut]) -> str:
    return cuts[name].recording if name in cuts else name


def _clips(tree: Tree, cuts: Mapping[str, Cut], names: list[str]) -> list[Pcm] | str:
    """The clips that one file gives, or what is wrong with it."""
    file = _recording(names[0], cuts)
    with tree.local(file) as path:
        try:
            clips = list(_decode_cuts(path, [cuts[name] for name in names])) if cuts else [_decode(path)]
        except EarmarkError as error:
            return str(error).replace(str(path), tree.where(file))
    if cuts and not cuts[names[0]].labels:
        return [
            clip if clip.any() and len(clip) >= SHORTEST_BACKGROUND * MILLISECOND else NOTHING
            for clip in clips
        ]
    return [_checked(clip, tree.where(name)) for name, clip in zip(names, clips, strict=True)]


def _checked(clip: Pcm, where: str) -> Pcm:
    if not clip.any():
        _warn(f"{where}: is silent; passed over")
        return NOTHING
    if len(clip) > LONGEST_SECONDS * RATE:
        _warn(f"{where}: only its first {LONGEST_SECONDS} s are kept")
    return clip[: LONGEST_SECONDS * RATE]


def _decode(path: Path) -> Pcm:
    chunks, length = [], 0
    for chunk in stream(path):
        chunks.append(chunk)
        if (length := length + len(chunk)) > LONGEST_SECONDS * RATE:
            break
    return _quantised(joined(chunks))


def _decode_cuts(path: Path, cuts: list[Cut]) -> Iterator[Pcm]:
    spans = [
        (each.start / 1000, min(each.stop / 1000, each.start / 1000 + LONGEST_SECONDS + 1)) for each in cuts
    ]
    for each, samples in zip(cuts, excerpts(path, spans), strict=True):
        if each.labels and len(samples) <= (onset := each.labels[0].onset) * MILLISECOND:
            raise EarmarkError(
                f"{path}: ends before its event at {(each.start + onset) / 1000:g} s; times must be seconds "
                "from the file's start, and if each file is one clip, set sync.layout to clips"
            )
        yield _quantised(samples)


def _quantised(samples: Samples) -> Pcm:
    # Lossy codecs and float files overshoot full scale: turn those down rather than clip them.
    samples = samples * (FULL_SCALE / max(1, abs(samples).max(initial=0)))
    return np.asarray(np.rint(samples).clip(None, FULL_SCALE - 1), SAMPLE)


def _warn(message: str) -> None:
    warnings.warn(message, EarmarkWarning, stacklevel=2)
