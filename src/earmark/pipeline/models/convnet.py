"""Zhao et al.'s encoder: blocks of convolution, batch norm, ReLU and max pooling."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from earmark.pipeline.models.attention import Attention


def block(inputs: int, outputs: int, pool: int) -> nn.Module:
    """Checkpoints name the first block's layers, and number those of the others."""
    layers: OrderedDict[str, nn.Module] = OrderedDict(
        convolution=nn.Conv2d(inputs, outputs, 3, padding=1, bias=False),
        norm=nn.BatchNorm2d(outputs),
        pool=nn.MaxPool2d(pool, ceil_mode=True) if pool > 1 else nn.Identity(),
    )
    return nn.Sequential(layers) if inputs == 1 else nn.Sequential(*layers.values())


class ConvNet(nn.Module):
    def __init__(self, channels: Sequence[int], pools: Sequence[int], attention: bool) -> None:
        super().__init__()
        self.blocks = nn.Sequential(
            *(
                nn.Sequential(
                    block(inputs, outputs, pool),
                    nn.ReLU(inplace=True),  # Commutes with the pooling, which leaves it less to do.
                    Attention(outputs) if attention else nn.Identity(),
                )
                for inputs, outputs, pool in zip((1, *channels), channels, pools, strict=False)
            )
        )
        self.to(memory_format=torch.channels_last)

    def forward(self, spectrograms: Tensor) -> Tensor:
        """(clip, band, frame) -> (clip, channel, band, frame)."""
        return self.blocks(as_images(spectrograms))

    def stages(self, spectrograms: Tensor) -> list[Tensor]:
        """What each block gives."""
        return list(
            accumulate(self.blocks, lambda maps, layer: layer(maps), initial=as_images(spectrograms))
        )[1:]


def as_images(spectrograms: Tensor) -> Tensor:
    """(clip, band, frame) -> (clip, 1, band, frame), channels-last."""
    return spectrograms[..., None].permute(0, 3, 1, 2)
