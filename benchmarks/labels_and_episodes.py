"""Time pseudo-labelling and evaluation episodes against plain ways of doing each, in one run.

    pip install --no-deps easyfsl
    python benchmarks/labels_and_episodes.py ARTIFACTS

ARTIFACTS is the folder of a finished `esc50` run.
"""

import sys
import time
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torch.utils.data import DataLoader, Sampler

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.subject import Subject
from earmark.pipeline.fewshot.solver import Solver
from earmark.pipeline.fewshot.start import load_start
from earmark.pipeline.models.checkpoint import load_tagger
from earmark.pipeline.models.teacher import OwnTeacher, load_teacher
from earmark.pipeline.training.hardware import keep_freed_memory
from earmark.pipeline.training.pseudo_labels import score_windows, windows
from table import header, row
from timing import apart, call

LABELLED_CLIPS = 12


@torch.no_grad()
def labelling(artifacts: Path, teacher: str, plain: bool) -> tuple[float, np.ndarray]:
    """Clips a second, and the labels."""
    corpus, folder = Corpus(artifacts / "sync"), artifacts / "train_teacher" / teacher
    clips = corpus.clips("train")
    audio = [clips.read(clip) for clip in np.linspace(0, len(clips) - 1, LABELLED_CLIPS, dtype=int)]
    if plain:
        model = OwnTeacher(load_tagger(folder)[0])
        scores = (model(window[None]).sigmoid() for clip in audio for window in windows(clip))
    else:
        keep_freed_memory()
        scores = score_windows(load_teacher(folder, corpus)[0], audio, 128)
    started = time.perf_counter()
    labels = torch.cat(list(scores)).numpy() >= 0.5
    return len(audio) / (time.perf_counter() - started), labels


def episodes(artifacts: Path, shots: int) -> tuple[float, float]:
    """Episodes a second, by easyfsl and by earmark: 5-way ProtoNet on the student's embeddings."""
    from easyfsl.datasets import FeaturesDataset
    from easyfsl.methods import PrototypicalNetworks
    from easyfsl.samplers import TaskSampler
    from easyfsl.utils import evaluate

    corpus, student = Corpus(artifacts / "sync"), artifacts / "distill/kd"
    bank = Subject.load("student", student, corpus).solver(corpus.clips("test")).cache
    solver = Solver(load_start(student, framewise=False).learner(bank, method="ProtoNet"), bank)
    labels = [bank.clips.labels(clip)[0] for clip in bank.chosen]
    data = FeaturesDataset(labels, solver.features.maps.flatten(1), bank.clips.classes)
    with mock.patch.object(Sampler, "__init__", return_value=None):  # easyfsl passes what torch has dropped.
        sampler = TaskSampler(data, n_way=5, n_shot=shots, n_query=15, n_tasks=1_000)
    loader = DataLoader(data, batch_sampler=sampler, collate_fn=sampler.episodic_collate_fn)
    theirs = call(lambda: evaluate(PrototypicalNetworks(), loader, "cpu", use_tqdm=False))
    return 1_000 / theirs, 1_000 / call(lambda: solver.solve(5, shots, 15, 1_000).accuracies())


def main(artifacts: Path) -> None:
    def show(name: str, plain: float, ours: float) -> None:
        row(name, f"{plain:,.1f}", f"{ours:,.1f}", f"{ours / plain:.1f}")

    header("Work, a second", "Baseline", "earmark", "Ratio")
    for shots in (1, 5):
        show(f"{shots}-shot episodes", *apart(episodes, artifacts, shots))
    for teacher in ("reference", "large"):
        (plain, theirs), (fast, ours) = (apart(labelling, artifacts, teacher, each) for each in (True, False))
        show(
            f"Clips labelled by `{teacher}`; {(ours != theirs).sum()} of {ours.size:,} labels differ",
            plain,
            fast,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
