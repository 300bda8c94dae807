"""Convolutions that the embedding and the detector share. Maps are (clip, channel, band, frame)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

Reach = tuple[int, int]
"""Frames that a layer looks behind and ahead."""


def block(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU())


class Temporal(nn.Module):
    """Residual dilated convolutions over time: (clip, frame, channel), in and out.

    They are two-dimensional with a height of one, which onnxruntime runs far faster.
    """

    def __init__(self, width: int, reaches: Sequence[Reach]) -> None:
        super().__init__()
        self.reaches = reaches
        self.blocks = nn.ModuleList(
            block(nn.Conv2d(width, width, (1, 3), dilation=(1, sum(reach) // 2), bias=False))
            for reach in reaches
        )
        self.to(memory_format=torch.channels_last)

    def forward(self, frames: Tensor) -> Tensor:
        maps = frames.transpose(1, 2)[:, :, None]
        for layer, reach in zip(self.blocks, self.reaches, strict=True):
            maps = maps + layer(F.pad(maps, reach))
        return maps.squeeze(2).transpose(1, 2)


def trailing_sum(values: Tensor, frames: int) -> Tensor:
    """The sum of each frame and the `frames - 1` before it, along the last axis."""
    total = F.pad(values, (frames, 0)).cumsum(-1)
    return total[..., frames:] - total[..., :-frames]


def running_max(values: Tensor, reach: Reach) -> Tensor:
    """Of values that are not negative: (clip, channel, frame)."""
    return F.max_pool1d(F.pad(values, reach), sum(reach) + 1, 1)
