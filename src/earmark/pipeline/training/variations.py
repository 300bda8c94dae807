"""The warm-up's augmentations of spectrograms (clip, band, frame)."""

from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor
from torch.nn.functional import grid_sample, interpolate, one_hot, pad

from earmark.pipeline.models.log_mel import LogMel
from earmark.pipeline.training.augment import zhao_masks

Variant = Literal["higher", "lower", "inverted", "reversed"]

TRANSPOSITION = 24
"""The pitch shift of the `higher` and `lower` variants, in mel bands: about an octave."""
VARIANTS: dict[Variant, Callable[[Tensor], Tensor]] = {
    "higher": lambda clips: pad(clips, (0, 0, TRANSPOSITION, 0), "replicate")[:, :-TRANSPOSITION],
    "lower": lambda clips: pad(clips, (0, 0, 0, TRANSPOSITION), "replicate")[:, TRANSPOSITION:],
    "inverted": lambda clips: clips.flip(1),
    "reversed": lambda clips: clips.flip(2),
}
STRETCH = 0.25
"""The largest change in log tempo."""
DETUNE = 0.08
"""The largest frequency shift, as a share of half the bands."""
GAIN_DB = 12.0
EQUALISER_DB = 8.0
BACKGROUND_DB = (-40.0, -8.0)
"""The range of levels, relative to a clip, at which another clip is mixed under it."""


def add_class_variants(
    spectrograms: Tensor, targets: Tensor, variants: tuple[Variant, ...]
) -> tuple[Tensor, Tensor]:
    """Class augmentation: each transformed version of a class is a new class."""
    if not variants:
        return spectrograms, targets
    clips = torch.arange(len(targets), device=targets.device)
    chosen = torch.randint_like(clips, len(variants) + 1)
    versions = torch.stack([spectrograms, *(VARIANTS[name](spectrograms) for name in variants)])
    joint = one_hot(chosen, len(versions))[:, :, None] * targets[:, None]
    return versions[chosen, clips], joint.flatten(1)


def shift(spectrograms: Tensor) -> Tensor:
    """Roll each clip in time."""
    clips, _, frames = spectrograms.shape
    start = torch.randint(frames, (clips, 1, 1), device=spectrograms.device)
    return spectrograms.take_along_dim((start + torch.arange(frames, device=start.device)) % frames, 2)


def excerpt(spectrograms: Tensor, frames: int) -> Tensor:
    """A crop of `frames` frames from each clip, around a point drawn by loudness."""
    levels = spectrograms.mean(1)
    moment = torch.multinomial(levels - levels.amin(1, keepdim=True) + 1e-6, 1)
    start = (moment - torch.randint_like(moment, frames)).clamp(0, levels.shape[1] - frames)
    return spectrograms.take_along_dim((start + torch.arange(frames, device=start.device))[:, None], 2)


def augment(spectrograms: Tensor, scale: LogMel) -> Tensor:
    """Random time shift, tempo, pitch, gain and equaliser, a background from another clip, and masks."""
    (clips, bands, frames), device = spectrograms.shape, spectrograms.device
    start, pace, pitch, gain, background = 2 * torch.rand(5, clips, 1, 1, device=device) - 1
    times = (start + torch.linspace(0, 2, frames, device=device) * (STRETCH * pace).exp()) % 2 - 1
    heights = torch.linspace(-1, 1, bands, device=device)[:, None] + DETUNE * pitch
    grid = torch.stack(torch.broadcast_tensors(times, heights), -1)
    power = scale.power(grid_sample(spectrograms[:, None], grid, "bilinear", "border", True)[:, 0])

    other = power[torch.randperm(clips, device=device)]
    balance = power.mean((1, 2), keepdim=True) / other.mean((1, 2), keepdim=True).clamp(min=1e-10)
    quietest, loudest = BACKGROUND_DB
    level = 10 ** ((quietest + (loudest - quietest) * background) / 10) * (background > 0)
    colour = interpolate(2 * torch.rand(clips, 1, 6, device=device) - 1, bands, mode="linear").mT
    power = (power + level * balance * other) * 10 ** ((GAIN_DB * gain + EQUALISER_DB * colour) / 10)
    return zhao_masks(scale.compress(power))
