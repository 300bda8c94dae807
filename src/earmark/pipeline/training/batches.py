"""Class-balanced, augmented batches, each a function of its step alone."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Clips
from earmark.pipeline.training.augment import NORMAL_SPEED, change_gain, change_speed, draw_speeds, mixup
from earmark.pipeline.training.hardware import device, rank, world_size
from earmark.pipeline.training.recipe import Recipe

LOUDNESS_BLOCK = RATE // 10


class TaggingBatch(NamedTuple):
    audio: Tensor
    """(clip, sample)"""
    targets: Tensor
    """(clip, class), or (clip, frame, class) for strong labels."""


class Crop(NamedTuple):
    """Sample `n` of the batch's audio is sample `start + n * speed` of the corpus's clip."""

    clip: int
    start: int
    speed: float


class BalancedOrder:
    """A class-balanced sampler: the classes take turns, and each class cycles through all its clips."""

    def __init__(self, clips: Clips, seed: int) -> None:
        random = np.random.default_rng(seed)
        members = (clips.members(label) for label in range(len(clips.classes)))
        self.members = [random.permutation(each) for each in members if len(each)]
        self.seed = seed

    def clip_at(self, position: int) -> int:
        turn, place = divmod(position, len(self.members))
        label = np.random.default_rng([self.seed, 0, turn]).permutation(len(self.members))[place]
        members = self.members[label]
        shift = np.random.default_rng([self.seed, 1, label, turn // len(members)]).integers(len(members))
        return int(members[(turn + shift) % len(members)])

    def share(self, step: int, batch_size: int) -> list[int]:
        """This process's clips for a step. The union over processes does not depend on their number."""
        positions = range(step * batch_size, (step + 1) * batch_size)
        return [self.clip_at(position) for position in positions[rank() :: world_size()]]


class Batches:
    """The `batch_at` of a tagger. Targets are the clips' own labels, unless `label` gives others."""

    def __init__(
        self,
        clips: Clips,
        recipe: Recipe,
        seed: int,
        label: Callable[[list[Crop]], NDArray[np.float32]] | None = None,
    ) -> None:
        if recipe.batch_size < 2 * world_size():
            raise EarmarkError(f"recipe.batch_size must give two clips to each of {world_size()} processes")
        self.clips, self.recipe = clips, recipe
        self.order = BalancedOrder(clips, seed)
        self.label = label or (lambda crops: clips.targets([crop.clip for crop in crops]))
        self.steps = recipe.steps(len(clips))

    def __call__(self, step: int) -> TaggingBatch:
        samples, augmentation = self.recipe.samples, self.recipe.augmentation
        chosen = self.order.share(step, self.recipe.batch_size)
        speeds = draw_speeds(len(chosen), augmentation)
        longest = math.ceil(samples * speeds[-1] / NORMAL_SPEED)
        cut = torch.zeros(len(chosen), longest, pin_memory=torch.cuda.is_available())
        crops = []
        for row, clip, speed in zip(cut.numpy(), chosen, speeds, strict=True):
            whole = self.clips.read(clip)
            start = loud_start(whole, samples * speed // NORMAL_SPEED)
            row[: len(whole) - start] = whole[start : start + longest]
            crops.append(Crop(clip, start, speed / NORMAL_SPEED))
        audio = change_speed(cut.to(device(), non_blocking=True), speeds, samples)
        targets = torch.from_numpy(self.label(crops)).to(device(), non_blocking=True)
        audio, targets = mixup(audio, targets, augmentation.mixup)
        return TaggingBatch(change_gain(audio, augmentation.gain_db), targets)


def loud_start(audio: NDArray[np.float32], span: int) -> int:
    """The start of a crop around a point drawn by loudness, since a silent crop would be mislabelled."""
    if len(audio) <= span:
        return 0
    blocks = audio[: len(audio) // LOUDNESS_BLOCK * LOUDNESS_BLOCK].reshape(-1, LOUDNESS_BLOCK)
    block = int(torch.multinomial(torch.from_numpy(blocks).norm(dim=1) + 1e-9, 1))
    start = block * LOUDNESS_BLOCK - int(torch.randint(span - LOUDNESS_BLOCK + 1, ()))
    return min(max(start, 0), len(audio) - span)
