"""Masked mixup (Zhao et al., equations 3 to 5)."""

import torch
from torch import Tensor

MASKS = 2
LONGEST_MASK = 24 / 160
WIDEST_MASK = 36 / 128
"""The paper's 24 frames and 36 bands, as fractions of its spectrogram."""
ALPHA = 0.2


def masked(spectrograms: Tensor) -> Tensor:
    """Zero some runs of bands and of frames, different in each clip: (clip, band, frame)."""
    clips, bands, frames = spectrograms.shape
    hidden_bands = runs(clips, bands, WIDEST_MASK, spectrograms.device)
    hidden_frames = runs(clips, frames, LONGEST_MASK, spectrograms.device)
    return spectrograms.masked_fill(hidden_bands[:, :, None] | hidden_frames[:, None, :], 0)


def runs(clips: int, length: int, longest: float, device: torch.device) -> Tensor:
    """Whether each position lies in one of its clip's masks: (clip, position)."""
    size, place = torch.rand(2, clips, MASKS, 1, device=device)
    width = (size * (round(longest * length) + 1)).floor()
    offset = torch.arange(length, device=device) - (place * (length - width + 1)).floor()
    return ((offset >= 0) & (offset < width)).any(1)


def masked_mixup(spectrograms: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Blend each masked clip, and its target (clip, way), with another's."""
    clips = len(spectrograms)
    alpha = torch.full((clips, 1), ALPHA, device=spectrograms.device)
    share = torch.distributions.Beta(alpha, alpha, validate_args=False).sample()
    partner = torch.randperm(clips, device=spectrograms.device)
    spectrograms = masked(spectrograms)
    return spectrograms.lerp(spectrograms[partner], share[:, :, None]), targets.lerp(targets[partner], share)
