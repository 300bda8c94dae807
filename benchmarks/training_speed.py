"""Time an epoch of each network against a plain float32 loop with librosa in its Dataset, in one run.

    python benchmarks/training_speed.py CORPUS

CORPUS is what `sync` wrote. An epoch is its holdout clips, cut to 5 s, or as many scenes, in steps of 16.
Two steps before it are not counted, but spectrograms that earmark works out beforehand are.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import librosa
import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils._pytree import tree_map
from torch.utils.data import DataLoader, Dataset, RandomSampler

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.fewshot.feature_cache import FeatureCache
from earmark.pipeline.job import Job
from earmark.pipeline.models.backbones import Architecture
from earmark.pipeline.models.embedding import Embedding, EmbeddingConfig
from earmark.pipeline.models.encoder import Encoder, EncoderConfig
from earmark.pipeline.models.semantic import Semantic, SemanticConfig
from earmark.pipeline.training.batches import BalancedOrder, Batches
from earmark.pipeline.training.embedding import EmbeddingObjective, scene_pairs
from earmark.pipeline.training.hardware import device
from earmark.pipeline.training.loop import Optimiser, fit
from earmark.pipeline.training.recipe import Recipe
from earmark.pipeline.training.semantic import SemanticObjective, patch_pairs
from earmark.pipeline.training.soundscapes import SoundscapeGenerator, SourceMix, pieces
from earmark.pipeline.training.tagging import WeakLabels, new_tagger
from earmark.pipeline.training.warm_up import WarmUpAugmentation, WarmUpLoss, balanced_batch
from table import header, row
from timing import apart

BATCH, SECONDS, UNCOUNTED = 16, 5, 2
TAGGER_MELS = {"n_fft": 512, "win_length": 400, "hop_length": 160, "n_mels": 64}


class Augmented(Dataset):
    """Each clip resampled, amplified, turned into log-mels and masked, by librosa and numpy."""

    def __init__(self, clips, **mel):
        self.clips, self.mel, self.random = clips, mel, np.random.default_rng(0)

    def __len__(self):
        return len(self.clips)

    def __getitem__(self, clip):
        speed, gain = self.random.uniform(0.9, 1.1), 10 ** self.random.uniform(-1, 1)
        audio = librosa.resample(self.clips.read(clip), orig_sr=round(RATE * speed), target_sr=RATE)
        audio = gain * librosa.util.fix_length(audio, size=SECONDS * RATE)
        levels = np.log(librosa.feature.melspectrogram(y=audio, sr=RATE, **self.mel) + 1e-6)
        for axis in (levels, levels.T) * 2:
            axis[self.random.integers(len(axis)) :][:8] = 0
        return levels[None], self.clips.targets([clip])[0]


class Classifier(nn.Sequential):
    def __init__(self, *layers, classes):
        super().__init__(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.LazyLinear(classes))

    def forward(self, batch):
        share = np.random.beta(0.5, 0.5)
        levels, targets = (each.lerp(each.flip(0), share) for each in batch)
        return {"loss": binary_cross_entropy_with_logits(super().forward(levels), targets)}


def plain_loop(objective: nn.Module, batches: Iterable) -> float:
    adamw, ends = torch.optim.AdamW(objective.parameters()), []
    for batch in batches:
        adamw.zero_grad()
        objective(batch)["loss"].backward()
        adamw.step()
        ends.append(time.perf_counter())
    return ends[-1] - ends[UNCOUNTED - 1]


def our_loop(objective: nn.Module, batch_at: Callable, steps: int) -> float:
    starts = []

    def timed(step):
        starts.append(time.perf_counter())
        return batch_at(step)

    with tempfile.TemporaryDirectory() as scratch:
        fit(objective, timed, steps=steps + 1, optimiser=Optimiser(), job=Job(0, Path(scratch)), name="epoch")
    return starts[-1] - starts[UNCOUNTED]


def loader(data: Dataset, steps: int) -> DataLoader:
    return DataLoader(data, BATCH, sampler=RandomSampler(data, num_samples=steps * BATCH))


def tagger(architecture: Architecture, corpus: Corpus, steps: int, plain: bool) -> float:
    clips, network = corpus.clips("holdout"), new_tagger(architecture, None, corpus)[0]
    if plain:
        backbone = network.backbone.to(memory_format=torch.contiguous_format)
        model = Classifier(backbone, classes=len(clips.classes))
        return plain_loop(model, loader(Augmented(clips, **TAGGER_MELS), steps))
    recipe = Recipe(batch_size=BATCH, seconds=SECONDS)
    return our_loop(WeakLabels(network, recipe.augmentation), Batches(clips, recipe, 0), steps)


def convnet(corpus: Corpus, steps: int, plain: bool) -> float:
    clips = corpus.clips("holdout")
    if plain:
        blocks = []
        for inputs, pool in ((1, 4), (128, 4), (128, 1)):
            convolution = nn.Conv2d(inputs, 128, 3, padding=1)
            blocks += [convolution, nn.BatchNorm2d(128), nn.ReLU(), nn.MaxPool2d(pool)]
        data = Augmented(clips, n_fft=2048, hop_length=497, n_mels=128)
        return plain_loop(Classifier(*blocks, classes=len(clips.classes)), loader(data, steps))
    encoder, started = Encoder(EncoderConfig()), time.perf_counter()
    cache = FeatureCache(encoder.spectrogram, clips, SECONDS * RATE, device())
    beforehand = time.perf_counter() - started
    objective = WarmUpLoss(encoder, 1024, len(clips.classes), WarmUpAugmentation(augment=True))
    order = BalancedOrder(clips, 0)
    return beforehand + our_loop(objective, lambda step: balanced_batch(cache, order, step, BATCH), steps)


def on_scenes(semantic: bool, corpus: Corpus, steps: int, plain: bool) -> float:
    """The plain loop has the same scenes and loss, but makes each scene alone."""
    recordings = pieces([corpus.clips("holdout")], 2_000, 0)
    soundscapes = SoundscapeGenerator(SourceMix(generated=16).kinds(recordings, [], 0.25, 0), recordings, 16)
    if semantic:
        objective, make = SemanticObjective(Semantic(SemanticConfig(tagger=None)), 1), patch_pairs
    else:
        objective, make = (
            EmbeddingObjective(
                Embedding(EmbeddingConfig()), Semantic(SemanticConfig(tagger=None)), None, 0.1
            ),
            scene_pairs,
        )
    if not plain:
        return our_loop(objective, lambda step: make(soundscapes, BATCH), steps)
    spectrogram = partial(librosa.feature.melspectrogram, sr=RATE, power=1, **TAGGER_MELS)
    soundscapes.mel = lambda audio: torch.from_numpy(spectrogram(y=audio.numpy()))
    scenes = ([make(soundscapes, 1) for _ in range(BATCH)] for _ in range(steps))
    batches = (tree_map(lambda *rows: torch.cat(rows), *each) for each in scenes)
    return plain_loop(objective.to(memory_format=torch.contiguous_format), batches)


NETWORKS = {
    "Zhao's ConvNet": convnet,
    "MobileNetV2-S": partial(tagger, Architecture()),
    "MobileNetV2-L": partial(tagger, Architecture(width=1.4, channels=1500)),
    "ResNet-50": partial(tagger, Architecture(family="resnet", channels=1024)),
    "The embedding": partial(on_scenes, False),
    "The semantic network": partial(on_scenes, True),
}


def epoch(name: str, folder: Path, plain: bool) -> float:
    corpus = Corpus(folder)
    return NETWORKS[name](corpus, UNCOUNTED + -(-len(corpus.clips("holdout")) // BATCH), plain)


if __name__ == "__main__":
    header("Seconds an epoch", "Baseline", "earmark", "Ratio")
    for network in NETWORKS:
        theirs, ours = (apart(epoch, network, Path(sys.argv[1]), plain) for plain in (True, False))
        row(network, f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.1f}")
