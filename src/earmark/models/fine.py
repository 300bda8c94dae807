"""The fine network: every 20 ms, what the foreground sounds like and whether there is any."""

from pathlib import Path

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.audio.mel import BANDS
from earmark.corpora.lineage import Lineage
from earmark.models.checkpoint import load
from earmark.runtime.timing import STRIDE
from earmark.settings import Settings

SILENCE = 1e-7
"""A frame below this magnitude is digital silence, or lies outside the recording."""
FLOOR = 1e-3
"""Of the local peak."""
PEAK_BEFORE, PEAK_AFTER, BACKGROUND = 40, 4, 150
"""Mel frames over which the local peak and the background are measured."""
CONTEXT = ((1, 1), (2, 2), (4, 4), (16, 0), (6, 0), (1, 1))
"""Frames that each temporal block looks behind and ahead. `runtime.timing` allows for their sums."""


class FineConfig(Settings):
    channels: tuple[PositiveInt, PositiveInt, PositiveInt] = (8, 16, 32)
    """Of the three time-frequency convolutions."""
    width: PositiveInt = 128
    """Of the temporal blocks."""
    dimensions: PositiveInt = 64
    """Of a frame's embedding."""


def contrasts(mel: Tensor) -> Tensor:
    """Log magnitudes against the local peak, and against each band's recent past. Neither hears gain.

    (clip, band, frame) -> (clip, 2, band, frame), zero wherever nothing was recorded.
    """
    loudest = mel.amax(dim=1, keepdim=True)
    heard = (loudest > SILENCE).float()
    peak = F.max_pool1d(F.pad(loudest, (PEAK_BEFORE, PEAK_AFTER)), PEAK_BEFORE + PEAK_AFTER + 1, 1) + SILENCE
    level = torch.log(mel + FLOOR * peak) * heard
    background = _recent_sum(level) / _recent_sum(heard).clamp(min=1)
    return torch.stack([(level - peak.log() + 3) * (heard / 2), (level - background) * heard], dim=1)


def _recent_sum(values: Tensor) -> Tensor:
    total = F.pad(values, (BACKGROUND, 0)).cumsum(-1)
    return total[..., BACKGROUND:] - total[..., :-BACKGROUND]


def _block(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU())


class Fine(nn.Module):
    """Temporal layers are two-dimensional with a height of one, which onnxruntime runs far faster."""

    def __init__(self, config: FineConfig) -> None:
        super().__init__()
        self.config = config
        (first, second, third), width = config.channels, config.width
        self.spectral = nn.Sequential(
            _block(nn.Conv2d(2, first, (5, 3), (1, STRIDE), (2, 1), bias=False)),
            _block(nn.Conv2d(first, second, (4, 3), (2, 1), (1, 1), bias=False)),
            _block(nn.Conv2d(second, third, (4, 1), (2, 1), (1, 0), bias=False)),
            _block(nn.Conv2d(third, width, (BANDS // 4, 1), bias=False)),
        )
        self.temporal = nn.ModuleList(
            _block(nn.Conv2d(width, width, (1, 3), dilation=(1, sum(reach) // 2), bias=False))
            for reach in CONTEXT
        )
        self.head = nn.Conv2d(width, config.dimensions + 1, 1)
        self.to(memory_format=torch.channels_last)

    def forward(self, mel: Tensor) -> tuple[Tensor, Tensor]:
        """Mel magnitudes (clip, band, frame) -> unit vectors (clip, step, dimension), logits (clip, step).

        Step `k` is centred on mel frame `k * STRIDE`.
        """
        maps = self.spectral(contrasts(mel).contiguous(memory_format=torch.channels_last))
        for block, reach in zip(self.temporal, CONTEXT, strict=True):
            maps = maps + block(F.pad(maps, reach))
        steps = self.head(maps)[:, :, 0].transpose(1, 2).float()
        return F.normalize(steps[..., 1:], dim=-1), steps[..., 0]


def load_fine(folder: Path) -> tuple[Fine, Lineage]:
    return load(folder, FineConfig, Fine)
