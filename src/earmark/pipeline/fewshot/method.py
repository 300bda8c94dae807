"""The interface of a few-shot method, and the arithmetic that several share."""

from collections.abc import Callable
from typing import ClassVar, Literal, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

Pooling = Literal["max", "mean", "flatten"]
Scorer = Callable[[Tensor, Tensor, Tensor, bool], Tensor]
"""Logits, from the examples' places (episode, example), their labels, the queries' places and `together`."""


class Shape(NamedTuple):
    """The size of one clip's feature map."""

    channels: int
    bands: int
    frames: int

    @property
    def size(self) -> int:
        return self.channels * self.bands * self.frames


class FewShotMethod(nn.Module):
    """Scores queries against a labelled support set. It keeps nothing from one episode to the next.

    support: (episode, example, channel, band, frame). labels: (episode, example, way), one-hot.
    queries: (episode, query, channel, band, frame). Scores are logits: (episode, query, way).
    """

    transductive: ClassVar[bool] = False
    """Whether `together` gains anything from seeing the other queries."""
    framewise: ClassVar[bool] = False
    """Whether it needs the encoder's frames, rather than their summary."""

    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__()
        self.pooling = pooling
        self.shape = encoded if pooling == "flatten" else encoded._replace(frames=1)
        """The shape that `pool` gives."""

    def pool(self, maps: Tensor) -> Tensor:
        """Pool over time. maps: (clip, channel, band, frame)."""
        if self.pooling == "flatten":
            return maps
        return maps.amax(-1, keepdim=True) if self.pooling == "max" else maps.mean(-1, keepdim=True)

    def calibrate(self, maps: Tensor) -> None:
        """Initialise anything that depends on the encoder's scale, from some training clips' pooled maps."""

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        """Inductive inference: each query is scored alone."""
        raise NotImplementedError

    def together(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        """Transductive inference: the queries are scored as a batch."""
        return self(support, labels, queries)

    def among(self, maps: Tensor) -> Scorer:
        """A scorer for many episodes over the same maps (clip, channel, band, frame). It may precompute."""
        return lambda support, labels, queries, together: (self.together if together else self)(
            maps[support], labels, maps[queries]
        )

    def loss(self, support: Tensor, labels: Tensor, queries: Tensor, targets: Tensor) -> Tensor:
        """The negative log of Zhao's equation 10. targets: (episode, query, way), soft under mixup."""
        return cross_entropy(self.together(support, labels, queries), targets)


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Both (episode, clip, way)."""
    return functional.cross_entropy(logits.flatten(0, 1), targets.flatten(0, 1))


def class_means(support: Tensor, labels: Tensor) -> Tensor:
    """(episode, example, ...) -> (episode, way, ...). Classes may have unequal numbers of examples."""
    shares = labels / labels.sum(1, keepdim=True)
    return (shares.transpose(1, 2) @ support.flatten(2)).unflatten(2, support.shape[2:])


def mean_squared_difference(a: Tensor, b: Tensor) -> Tensor:
    """(episode, i, feature) and (episode, j, feature) -> (episode, i, j)."""
    squares = a.square().sum(-1)[:, :, None] + b.square().sum(-1)[:, None, :]
    return torch.baddbmm(squares, a, b.transpose(1, 2), alpha=-2).clamp(min=0) / a.shape[-1]


def convolution(inputs: int, outputs: int, shape: Shape, groups: int = 1) -> nn.Conv2d:
    """3 x 3, or narrower along an axis that has been pooled away."""
    kernel = (3 if shape.bands > 1 else 1, 3 if shape.frames > 1 else 1)
    return nn.Conv2d(inputs, outputs, kernel, padding=(kernel[0] // 2, kernel[1] // 2), groups=groups)


def on_each(layer: nn.Module, maps: Tensor) -> Tensor:
    """Apply a layer that takes (batch, channel, band, frame) to maps with more leading axes."""
    return layer(maps.flatten(0, -4)).unflatten(0, maps.shape[:-3])
