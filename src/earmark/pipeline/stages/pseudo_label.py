"""Label the training clips every 100 ms with a teacher's scores on 0.5 s windows (Kowtha et al., 3.2).

The metrics say how often it fired, because a teacher of whole clips may be badly calibrated on short windows.
Clips that were cut from labelled recordings keep their own onsets and offsets instead.
"""

import warnings
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.teacher import Teacher, load_teacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.hardware import device, keep_freed_memory
from earmark.pipeline.training.pseudo_labels import (
    BITS,
    HOP,
    PseudoLabelMetadata,
    PseudoLabels,
    score_windows,
)
from earmark.progress import track

RESOURCES = Resources(cpus=4, memory_gb=8, gpu=True)
PIECE_CLIPS = 256
SAMPLE_CLIPS = 4
FEWEST_FOUND = 0.25


class Params(Settings):
    threshold: float = Field(0.5, gt=0, lt=1)
    """A class fires in a window where the teacher gives it at least this probability."""
    batch_size: int = Field(128, ge=1, le=65_536)
    """Windows in one call of the teacher."""


class Inputs(NamedTuple):
    corpus: Path
    teacher: Path


class Outputs(NamedTuple):
    labels: Path


def make_pieces(params: Params, inputs: Inputs, job: Job) -> list[Path]:
    corpus = Corpus(inputs.corpus)
    return _pieces(params, corpus.clips("train"), load_teacher(inputs.teacher, corpus)[0], job)


def _pieces(params: Params, clips: Clips, teacher: Teacher, job: Job) -> list[Path]:
    """Each piece holds the bits of PIECE_CLIPS clips."""
    keep_freed_memory()
    teacher.to(device())

    def label(first: int, path: Path) -> None:
        some = range(len(clips))[first : first + PIECE_CLIPS]
        if len(clips.strong_labels):
            decisions = (_from_strong_labels(clips, clip) for clip in some)
        else:
            scored = score_windows(teacher, map(clips.read, some), params.batch_size)
            decisions = (scores.numpy() >= params.threshold for scores in scored)
        with path.open("wb") as file:
            file.writelines(np.packbits(fired, axis=1).tobytes() for fired in decisions)

    firsts = track(range(0, len(clips), PIECE_CLIPS), f"Labelling pieces of {PIECE_CLIPS} clips")
    return [job.piece(number, "bits", partial(label, first)) for number, first in enumerate(firsts)]


def _from_strong_labels(clips: Clips, clip: int) -> NDArray[np.bool_]:
    """A class fires in the windows whose central 100 ms its events reach into: (window, class)."""
    fired = np.zeros((clips.lengths[clip] // HOP + 1, len(clips.classes)), bool)
    for label, onset, offset in clips.events(clip):
        first, last = ((time + HOP // 2) // HOP for time in (onset, offset - 1))
        fired[min(first, len(fired) - 1) : last + 1, label] = True
    return fired


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    clips, (teacher, lineage) = corpus.clips("train"), load_teacher(inputs.teacher, corpus)
    with (outputs.labels / BITS).open("wb") as file:
        file.writelines(piece.read_bytes() for piece in _pieces(params, clips, teacher, job))
    description = PseudoLabelMetadata(corpus_hash=corpus.hash, teacher=lineage)
    (outputs.labels / "labels.json").write_text(description.model_dump_json(indent=2), encoding="utf-8")
    labels = PseudoLabels(outputs.labels, corpus)
    windows = firing = marks = marks_of_own_class = found = 0
    for clip in range(len(clips)):
        fired = labels.fired(clip)
        own = int(fired[:, clips.labels(clip)].sum())
        windows += len(fired)
        firing += int(fired.any(axis=1).sum())
        marks += int(fired.sum())
        marks_of_own_class += own
        found += own > 0
    advice = "train it for longer, or lower pseudo_label.threshold"
    if not marks:
        raise EarmarkError(f"{inputs.teacher}: no window reached {params.threshold}; {advice}")
    if found < FEWEST_FOUND * len(clips):
        message = f"{inputs.teacher}: found a clip's own class in only {found} of {len(clips)}; {advice}"
        warnings.warn(message, EarmarkWarning, stacklevel=1)
    _keep_samples(outputs.labels / "samples.npz", teacher, clips, params)
    return {
        "windows_firing": firing / windows,
        "clips_found": found / len(clips),
        "agreement_with_weak_labels": marks_of_own_class / marks,
    }


def _keep_samples(path: Path, teacher: Teacher, clips: Clips, params: Params) -> None:
    """A few clips with their scores, for the report to draw."""
    chosen = np.linspace(0, len(clips) - 1, SAMPLE_CLIPS, dtype=int)
    audio = clips.batch(chosen.tolist(), int(np.median(clips.lengths)))
    np.savez(
        path,
        mel=Mel()(torch.from_numpy(audio)).numpy(),
        scores=torch.stack(list(score_windows(teacher, audio, params.batch_size))).numpy(),
        targets=clips.targets(chosen),
        classes=np.array(clips.classes),
        threshold=params.threshold,
    )
