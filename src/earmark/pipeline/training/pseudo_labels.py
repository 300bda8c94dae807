"""Pseudo-strong labels (Kowtha et al., section 3.2): a teacher's thresholded scores on 0.5 s windows.

labels.json   the PseudoLabelMetadata below
fired.bits    one row of packed bits for each window, clip after clip of the training split
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from earmark.errors import EarmarkError
from earmark.listening.audio import mel
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.tagger import STRIDE
from earmark.pipeline.models.teacher import Teacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.training.hardware import device

BITS = "fired.bits"
WINDOW = mel.RATE // 2
HOP = mel.RATE // 10
"""Window `j` is centred on sample `j * HOP`."""
FRAME = STRIDE * mel.HOP
"""Samples between the strong model's frames."""


class PseudoLabelMetadata(Settings):
    corpus_hash: str
    teacher: Lineage


def windows(audio: NDArray[np.float32]) -> Tensor:
    """Silence is assumed on both sides: (window, sample)."""
    return torch.from_numpy(np.pad(audio, WINDOW // 2)).unfold(0, WINDOW, HOP)


@torch.inference_mode()
def score_windows(
    teacher: Teacher, clips: Iterable[NDArray[np.float32]], batch_size: int
) -> Iterator[Tensor]:
    """Each clip's probabilities: (window, class). Batches span clips, and digital silence is scored once."""

    def ask(audio: Tensor) -> Tensor:
        return teacher.tag(audio.to(device())).sigmoid().cpu()

    silence = ask(torch.zeros(1, WINDOW))
    for group in _grouped(map(windows, clips), batch_size):
        audio = torch.cat(group)
        scores = silence.repeat(len(audio), 1)
        sounding = audio.any(dim=1).nonzero().flatten()
        for first in range(0, len(sounding), batch_size):
            rows = sounding[first : first + batch_size]
            scores[rows] = ask(audio[rows])
        yield from scores.split([len(clip) for clip in group])


def _grouped(clips: Iterable[Tensor], batch_size: int) -> Iterator[list[Tensor]]:
    """Several batches' worth at a time, so that few batches are left part full."""
    group, held = [], 0
    for clip in clips:
        group.append(clip)
        held += len(clip)
        if held >= 8 * batch_size:
            yield group
            group, held = [], 0
    if group:
        yield group


class PseudoLabels:
    def __init__(self, folder: Path, corpus: Corpus) -> None:
        about = PseudoLabelMetadata.model_validate_json((folder / "labels.json").read_bytes())
        if about.corpus_hash != corpus.hash:
            raise EarmarkError(f"{folder}: labels another corpus; run pseudo_label on {corpus.name} again")
        self.path, self.teacher = folder / BITS, about.teacher
        clips: Clips = corpus.clips("train")
        self.classes = len(clips.classes)
        self.row_bytes = -(-self.classes // 8)
        self.ends = np.r_[0, np.cumsum(clips.lengths // HOP + 1)] * self.row_bytes
        if self.path.stat().st_size != self.ends[-1]:
            raise EarmarkError(f"{self.path}: cut short or damaged; run pseudo_label again")

    def fired(self, clip: int) -> NDArray[np.uint8]:
        """(window, class)"""
        start, end = self.ends[clip : clip + 2]
        packed = np.fromfile(self.path, np.uint8, end - start, offset=start).reshape(-1, self.row_bytes)
        return np.unpackbits(packed, axis=1, count=self.classes)


def pool_onto_frames(fired: NDArray[np.uint8], start: int, speed: float, samples: int) -> NDArray[np.float32]:
    """Move labels with a cropped, resampled clip. A frame takes every class that fired within its 320 ms.

    fired: (window, class). Returns (frame, class).
    """
    edges = start + (np.arange(samples // FRAME + 2) - 0.5) * FRAME * speed
    before = np.pad(fired.cumsum(axis=0), [(1, 0), (0, 0)])
    counts = np.diff(before[np.ceil(edges / HOP).astype(int).clip(0, len(fired))], axis=0)
    return (counts > 0).astype(np.float32)
