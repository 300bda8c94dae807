"""Time training, pseudo-labelling and episodes against plain ways of doing each, in one run.

    pip install --no-deps easyfsl
    python benchmarks/training_speed.py ARTIFACTS

ARTIFACTS is the folder of a finished `esc50` run. Training is timed over 4 steps of 16 clips of 5 s, after
two that are not counted.
"""

import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset, Sampler

from earmark.audio.mel import RATE
from earmark.corpora.corpus import Corpus
from earmark.evaluation.subject import Subject
from earmark.fewshot.bank import Bank
from earmark.fewshot.solver import Solver
from earmark.fewshot.start import load_start
from earmark.job import Job
from earmark.models.backbones import Architecture
from earmark.models.checkpoint import load_tagger
from earmark.models.encoder import Encoder, EncoderConfig
from earmark.models.teacher import OwnTeacher, load_teacher
from earmark.training.batches import Batches
from earmark.training.hardware import device, keep_freed_memory
from earmark.training.loop import Optimiser, fit
from earmark.training.pseudo_labels import score_windows, windows
from earmark.training.recipe import Recipe
from earmark.training.tagging import WeakLabels, new_tagger
from earmark.training.warm_up import Lesson, WarmUpLoss, balanced_batch
from timing import apart, call, header, row

BATCH, SECONDS, UNCOUNTED, STEPS = 16, 5, 2, 4
TAGGERS = {
    "ResNet-50": Architecture(family="resnet", channels=1024),
    "MobileNetV2-L": Architecture(width=1.4, channels=1500),
    "MobileNetV2-S": Architecture(),
}
CONVNET = "Zhao's ConvNet"
LABELLED_CLIPS = 12


class Augmented(Dataset):
    """Each clip resampled, amplified, turned into log-mels and masked, by librosa and numpy."""

    def __init__(self, clips, **mel):
        self.clips, self.mel, self.random = clips, mel, np.random.default_rng(0)

    def __len__(self):
        return len(self.clips)

    def __getitem__(self, clip):
        import librosa

        speed, gain = self.random.uniform(0.9, 1.1), 10 ** self.random.uniform(-1, 1)
        audio = librosa.resample(self.clips.read(clip), orig_sr=round(RATE * speed), target_sr=RATE)
        audio = gain * librosa.util.fix_length(audio, size=SECONDS * RATE)
        levels = np.log(librosa.feature.melspectrogram(y=audio, sr=RATE, **self.mel) + 1e-6)
        for axis in (levels, levels.T) * 2:
            axis[self.random.integers(len(axis)) :][:8] = 0
        return levels[None], self.clips.targets([clip])[0]


def plain_training(artifacts: Path, name: str) -> float:
    """Clips a second."""
    corpus = Corpus(artifacts / "sync")
    clips = corpus.clips("train")
    if name == CONVNET:
        data, layers = Augmented(clips, n_fft=2048, hop_length=497, n_mels=128), []
        for inputs, pool in ((1, 4), (128, 4), (128, 1)):
            layers += [
                nn.Conv2d(inputs, 128, 3, padding=1),
                nn.BatchNorm2d(128),
                nn.ReLU(),
                nn.MaxPool2d(pool),
            ]
    else:
        data = Augmented(clips, n_fft=512, win_length=400, hop_length=160, n_mels=64)
        layers = [
            new_tagger(TAGGERS[name], None, corpus)[0].backbone.to(memory_format=torch.contiguous_format)
        ]
    model = nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.LazyLinear(len(clips.classes)))
    adamw, starts = torch.optim.AdamW(model.parameters()), []
    for _, (levels, targets) in zip(
        range(UNCOUNTED + STEPS), DataLoader(data, BATCH, shuffle=True), strict=False
    ):
        share = np.random.beta(0.5, 0.5)
        logits = model(levels.lerp(levels.flip(0), share))
        adamw.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(
            logits, targets.lerp(targets.flip(0), share)
        ).backward()
        adamw.step()
        starts.append(time.perf_counter())
    return BATCH * STEPS / (starts[-1] - starts[-1 - STEPS])


def our_training(artifacts: Path, name: str) -> float:
    corpus, recipe = Corpus(artifacts / "sync"), Recipe(batch_size=BATCH, seconds=SECONDS)
    clips, starts = corpus.clips("train"), []
    if name == CONVNET:
        encoder = Encoder(EncoderConfig())
        bank = Bank(encoder.spectrogram, clips, recipe.samples, device(), per_class=2)
        objective = WarmUpLoss(encoder, 1024, len(clips.classes), Lesson(augment=True))
    else:
        objective = WeakLabels(new_tagger(TAGGERS[name], None, corpus)[0], recipe.augmentation)
        batches = Batches(clips, recipe, 0)

    def batch_at(step):
        starts.append(time.perf_counter())
        return balanced_batch(bank, BATCH) if name == CONVNET else batches(step)

    with tempfile.TemporaryDirectory() as scratch:
        steps, job = UNCOUNTED + STEPS + 1, Job(0, Path(scratch))
        fit(objective, batch_at, steps=steps, optimiser=Optimiser(), job=job, name=name)
    return BATCH * STEPS / (starts[-1] - starts[-1 - STEPS])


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
    bank = Subject.load(student, corpus).solver(corpus.clips("test")).bank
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
    for name in [*TAGGERS, CONVNET]:
        show(
            f"Clips that {name} trains on",
            *(apart(way, artifacts, name) for way in (plain_training, our_training)),
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
