"""The Delta-encoder (Schwartz et al. 2018) on embedding frames: a code for the effect of reverberation."""

import torch
from torch import Tensor, nn

from earmark.pipeline.settings import Settings

CODE = 16
"""The dimension of a code."""
STORED_CODES = 1_024
"""Codes of training pairs that are kept, to be applied to new sounds."""


class DeltaConfig(Settings):
    width: int
    hidden: int


class DeltaEncoder(nn.Module):
    """Frames are rectified unit vectors: (frame, dim)."""

    codes: Tensor

    def __init__(self, config: DeltaConfig) -> None:
        super().__init__()
        self.config = config
        width, hidden = config.width, config.hidden
        self.scale = width**0.5
        self.encoder = nn.Sequential(nn.Linear(2 * width, hidden), nn.LeakyReLU(0.2), nn.Linear(hidden, CODE))
        self.decoder = nn.Sequential(
            nn.Linear(width + CODE, hidden), nn.LeakyReLU(0.2), nn.Linear(hidden, width)
        )
        for weight in self.decoder[-1].parameters():
            nn.init.zeros_(weight)  # Start from a room that changes nothing.
        self.register_buffer("codes", torch.zeros(STORED_CODES, CODE))

    def encode(self, degraded: Tensor, clean: Tensor) -> Tensor:
        return self.encoder(self.scale * torch.cat([degraded, clean], dim=1))

    def decode(self, clean: Tensor, code: Tensor) -> Tensor:
        return (clean + self.decoder(torch.cat([self.scale * clean, code], dim=1)) / self.scale).relu()

    def forward(self, frames: Tensor, uniform: Tensor) -> Tensor:
        """Degrade each frame with a stored code, selected by its uniform sample in [0, 1)."""
        return self.decode(frames, self.codes[(uniform * STORED_CODES).long()])
