"""Zhao et al.'s task-adaptive module (after Li et al.'s Category Traversal, 2019).

It looks at the whole support set and masks the features that do not help with this task. It starts as
the identity, so that it can be added to an encoder that has been trained without it.
"""

import math

import torch
from torch import Tensor, nn

from earmark.pipeline.fewshot.method import Shape, class_means, convolution, on_each

WIDTH = 32


class TaskAdaptive(nn.Module):
    """With `ways`, the published module, tied to that many classes and to their order. Without, one
    that serves any number of classes in any order."""

    def __init__(self, shape: Shape, ways: int | None) -> None:
        super().__init__()
        self.ways = ways
        self.extractor = nn.Sequential(
            convolution(shape.channels, WIDTH, shape), nn.BatchNorm2d(WIDTH), nn.ReLU()
        )
        self.projector = convolution((ways or 2) * WIDTH, shape.channels, shape)
        self.reshaper = convolution(shape.channels, shape.channels, shape, groups=shape.channels)
        for parameter in (*self.projector.parameters(), *self.reshaper.parameters()):
            nn.init.zeros_(parameter)

    def describe(self, maps: Tensor) -> tuple[Tensor, Tensor]:
        """The per-clip features: the reshaper's output (equation 8), and the extractor's."""
        return maps + self.reshaper(maps), self.extractor(maps)

    def forward(self, extracted: Tensor, labels: Tensor) -> Tensor:
        """The mask, averaging 1 over its channels: (episode, 1, channel, band, frame)."""
        commonality = class_means(extracted, labels)  # Equation 6.
        if self.ways:
            task = commonality.flatten(1, 2)  # Equation 7.
        else:
            shared = commonality.mean(1)
            task = torch.cat([shared, (commonality - shared[:, None]).abs().mean(1)], 1)
        # Undivided, each of Adam's steps moves a logit by the sum over its inputs, and the mask collapses.
        logits = on_each(self.projector, task[:, None]) / math.sqrt(self.projector.weight[0].numel())
        return logits.softmax(2) * logits.shape[2]
