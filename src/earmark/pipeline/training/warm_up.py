"""Pretrains an encoder as a classifier of all the training classes, which is far cheaper than episodes."""

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, normalize

from earmark.pipeline.fewshot.feature_cache import FeatureCache
from earmark.pipeline.models.encoder import Encoder
from earmark.pipeline.settings import Settings
from earmark.pipeline.training.augment import masked_mixup
from earmark.pipeline.training.batches import BalancedOrder
from earmark.pipeline.training.hardware import world_size
from earmark.pipeline.training.variations import Variant, add_class_variants, augment, excerpt, shift

SCALE = 12.0
"""The inverse temperature of the cosine classifier."""


def balanced_batch(cache: FeatureCache, order: BalancedOrder, step: int, size: int) -> tuple[Tensor, Tensor]:
    """This process's `size` spectrograms (clip, band, frame), and their soft targets (clip, class)."""
    clips = order.share(step, size * world_size())
    targets = cache.clips.targets(clips)
    return cache[np.searchsorted(cache.chosen, clips)], cache.move(targets / targets.sum(1, keepdims=True))


class WarmUpAugmentation(Settings):
    """How the warm-up crops and augments its spectrograms."""

    frames: PositiveInt | None = None
    """Train on excerpts this long, which is quicker than on whole clips."""
    mixup: bool = False
    """Masked mixup. A method with +DA needs this: masks that first come in its episodes undo the warm-up."""
    augment: bool = False
    """Augment tempo, pitch, gain, equaliser and background, and mask. Otherwise clips only shift in time."""
    variants: tuple[Variant, ...] = ()
    """Make further classes from each: any of higher, lower, inverted and reversed."""


class WarmUpLoss(nn.Module):
    """Cross-entropy of a cosine classifier over the training classes and their variants."""

    def __init__(self, encoder: Encoder, width: int, classes: int, augmentation: WarmUpAugmentation) -> None:
        super().__init__()
        self.encoder, self.augmentation = encoder, augmentation
        self.classes = nn.Parameter(
            torch.randn(classes * (1 + len(augmentation.variants)), width) / width**0.5
        )
        self.centre = nn.BatchNorm1d(width, affine=False)

    def forward(self, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        augmentation = self.augmentation
        spectrograms, targets = add_class_variants(*batch, augmentation.variants)
        if augmentation.frames and augmentation.frames < spectrograms.shape[-1]:
            spectrograms = excerpt(spectrograms, augmentation.frames)
        spectrograms = (
            augment(spectrograms, self.encoder.spectrogram) if augmentation.augment else shift(spectrograms)
        )
        if augmentation.mixup:
            spectrograms, targets = masked_mixup(spectrograms, targets)
        vectors = self.centre(self.encoder.summary(spectrograms))
        logits = SCALE * linear(normalize(vectors), normalize(self.classes))
        loss = cross_entropy(logits, targets)
        return {"loss": loss, "accuracy": (logits.argmax(1) == targets.argmax(1)).float().mean()}
