"""Trains an encoder to tell all the training classes apart, which is far cheaper than episodes."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, normalize

from earmark.fewshot.bank import Bank
from earmark.models.encoder import Encoder
from earmark.training.variations import Variant, disturb, shift, vary

SCALE = 12.0
TEMPERATURE = 0.15


def balanced_batch(bank: Bank, size: int) -> tuple[Tensor, Tensor]:
    """Spectrograms (clip, band, frame) of classes drawn evenly, and their targets (clip, class)."""
    random = np.random.default_rng(int(torch.randint(2**62, ())))
    classes = [own for own in bank.members if len(own)]
    drawn = zip(random.integers(len(classes), size=size), random.random(size), strict=True)
    places = np.array([classes[label][int(where * len(classes[label]))] for label, where in drawn])
    targets = bank.clips.targets(bank.chosen[places])
    return bank[places], bank.move(targets / targets.sum(1, keepdims=True))


class WarmUpLoss(nn.Module):
    """A cosine classifier, and optionally the task of matching two disturbed copies of each clip."""

    def __init__(
        self,
        encoder: Encoder,
        width: int,
        classes: int,
        augment: bool,
        variants: tuple[Variant, ...],
        contrast: float,
    ) -> None:
        super().__init__()
        self.encoder, self.augment, self.variants, self.contrast = encoder, augment, variants, contrast
        self.classes = nn.Parameter(torch.randn(classes * (1 + len(variants)), width) / width**0.5)
        self.centre = nn.BatchNorm1d(width, affine=False)
        if contrast:
            self.projection = nn.Sequential(nn.Linear(width, 512), nn.ReLU(), nn.Linear(512, 128))

    def forward(self, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        spectrograms, targets = vary(*batch, self.variants)
        if self.contrast:
            spectrograms, targets = spectrograms.repeat(2, 1, 1), targets.repeat(2, 1)
        heard = disturb(spectrograms, self.encoder.spectrogram) if self.augment else shift(spectrograms)
        vectors = self.centre(self.encoder.depths(heard)[-1])
        logits = SCALE * linear(normalize(vectors), normalize(self.classes))
        loss = cross_entropy(logits, targets)
        if self.contrast:
            loss = loss + self.contrast * find_the_twin(self.projection(vectors))
        return {"loss": loss, "accuracy": (logits.argmax(1) == targets.argmax(1)).float().mean()}


def find_the_twin(vectors: Tensor) -> Tensor:
    """InfoNCE. vectors: (clip, feature), the second half being copies of the first."""
    unit = normalize(vectors)
    logits = (unit @ unit.T / TEMPERATURE).fill_diagonal_(-torch.inf)
    return cross_entropy(logits, torch.arange(len(unit), device=unit.device).roll(len(unit) // 2))
