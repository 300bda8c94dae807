"""The frame embedding: a small network distilled from the teachers, with an output every 40 ms."""

from pathlib import Path

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.audio.mel import BANDS
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.checkpoint import load
from earmark.pipeline.models.layers import Temporal, block, running_max, trailing_sum
from earmark.pipeline.settings import Settings

SILENCE = 1e-7
"""A frame below this magnitude is digital silence, or lies outside the recording."""
FLOOR = 1e-3
"""Magnitudes are floored at this share of the local peak before the logarithm."""
PEAK_REACH, BACKGROUND = (40, 4), 150
"""Mel frames over which the local peak and the background are measured."""
REACHES = ((1, 1), (2, 2), (1, 1), (6, 2), (16, 0), (4, 0), (3, 1), (2, 0))
"""Frames that each temporal block looks behind and ahead. `runtime.timing` must allow for their sums."""
PARTS = {"acoustic": 64, "speech": 96, "kind": 96}
"""The embedding's parts and their sizes. One more value follows them: the logit of foreground activity."""
DIMENSIONS = sum(PARTS.values()) + 1


class EmbeddingConfig(Settings):
    channels: tuple[PositiveInt, PositiveInt, PositiveInt] = (16, 32, 48)
    """Of the time-frequency convolutions."""
    width: PositiveInt = 208
    """Of the temporal blocks."""


def relative_log_mel(mel: Tensor) -> Tensor:
    """Log magnitudes relative to the local peak, and to each band's recent mean. Both are gain-invariant.

    (clip, band, frame) -> (clip, 2, band, frame), zero wherever nothing was recorded.
    """
    loudest = mel.amax(dim=1, keepdim=True)
    recorded = (loudest > SILENCE).float()
    peak = running_max(loudest, PEAK_REACH) + SILENCE
    level = torch.log(mel + FLOOR * peak) * recorded
    background = trailing_sum(level, BACKGROUND) / trailing_sum(recorded, BACKGROUND).clamp(min=1)
    return torch.stack([(level - peak.log() + 3) * (recorded / 2), (level - background) * recorded], dim=1)


class Embedding(nn.Module):
    def __init__(self, config: EmbeddingConfig) -> None:
        super().__init__()
        self.config = config
        (first, second, third), width = config.channels, config.width
        self.spectral = nn.Sequential(
            block(nn.Conv2d(2, first, (4, 3), (2, 2), (1, 1), bias=False)),
            block(nn.Conv2d(first, second, (4, 3), (2, 2), (1, 1), bias=False)),
            block(nn.Conv2d(second, third, (4, 3), (2, 1), (1, 1), bias=False)),
            block(nn.Conv2d(third, width, (BANDS // 8, 1), bias=False)),
        ).to(memory_format=torch.channels_last)
        self.temporal = Temporal(width, REACHES)
        self.head = nn.Linear(width, DIMENSIONS)

    def forward(self, mel: Tensor) -> Tensor:
        """Mel magnitudes (clip, band, frame) -> (clip, frame / 4, DIMENSIONS). Each part has unit length."""
        maps = self.spectral(relative_log_mel(mel).contiguous(memory_format=torch.channels_last))
        *parts, activity = split(self.head(self.temporal(maps.squeeze(2).transpose(1, 2))).float())
        return torch.cat([*(F.normalize(part, dim=-1) for part in parts), activity], -1)


def split(embedding: Tensor) -> list[Tensor]:
    """The parts, and then the activity."""
    return list(embedding.split([*PARTS.values(), 1], -1))


def load_embedding(folder: Path) -> tuple[Embedding, Lineage]:
    return load(folder, EmbeddingConfig, Embedding)
