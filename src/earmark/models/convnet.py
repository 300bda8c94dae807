"""Zhao et al.'s encoder: blocks of convolution, batch norm, ReLU and max pooling."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from earmark.models.attention import Attention


class ConvNet(nn.Module):
    def __init__(self, channels: int, pools: Sequence[int], attention: bool) -> None:
        super().__init__()
        self.blocks = nn.Sequential(
            *(
                nn.Sequential(
                    nn.Conv2d(channels if depth else 1, channels, 3, padding=1, bias=False),
                    nn.BatchNorm2d(channels),
                    nn.MaxPool2d(pool, ceil_mode=True),  # Commutes with the ReLU, and leaves it less to do.
                    nn.ReLU(),
                    Attention(channels) if attention else nn.Identity(),
                )
                for depth, pool in enumerate(pools)
            )
        )
        self.to(memory_format=torch.channels_last)

    def forward(self, spectrograms: Tensor) -> Tensor:
        """(clip, band, frame) -> (clip, channel, band, frame)."""
        return self.blocks(spectrograms[..., None].permute(0, 3, 1, 2))
