"""The augmentations of Kowtha et al. (section 3.2) and Zhao et al., on whole batches and on their device."""

from functools import cache

import torch
from torch import Tensor
from torchaudio.functional import mask_along_axis_iid
from torchaudio.transforms import Resample

from earmark.pipeline.training.recipe import Augmentation

NORMAL_SPEED = 40
"""Speeds are whole fortieths, because a small ratio keeps the resampling filter short."""
ZHAO_MASKS, ZHAO_BANDS, ZHAO_FRAMES = 2, 36 / 128, 24 / 160
"""Zhao et al.'s SpecAugment: the masks on each axis, and their largest shares of the bands and frames."""
ZHAO_ALPHA = 0.2
"""The concentration of the Beta distribution in Zhao et al.'s mixup."""


def draw_speeds(clips: int, augmentation: Augmentation) -> list[int]:
    """In fortieths, and sorted, so that clips of one speed lie together and are resampled at once."""
    most = round(augmentation.speed * NORMAL_SPEED)
    return sorted(torch.randint(NORMAL_SPEED - most, NORMAL_SPEED + most + 1, (clips,)).tolist())


def change_speed(audio: Tensor, speeds: list[int], samples: int) -> Tensor:
    """Resample each clip, which changes both tempo and pitch, and crop to `samples`: (clip, sample)."""
    distinct = sorted(set(speeds))
    groups = audio.split([speeds.count(speed) for speed in distinct])
    played = [_resampler(speed, audio.device)(group) for speed, group in zip(distinct, groups, strict=True)]
    return torch.cat([group[:, :samples] for group in played])


@cache
def _resampler(speed: int, device: torch.device) -> Resample:
    return Resample(speed, NORMAL_SPEED).to(device)


def mixup(inputs: Tensor, targets: Tensor, alpha: float) -> tuple[Tensor, Tensor]:
    """Blend each clip with another, and their targets in the same shares (Zhang et al. 2017).

    inputs: (clip, ...), waveforms or spectrograms. targets: (clip, class) or (clip, frame, class).
    """
    if not alpha:
        return inputs, targets
    partners = torch.randperm(len(inputs), device=inputs.device)
    concentration = inputs.new_full((len(inputs),), alpha)
    shares = torch.distributions.Beta(concentration, concentration, validate_args=False).sample()

    def blend(values: Tensor) -> Tensor:
        return values.lerp(values[partners], shares.view(-1, *[1] * (values.ndim - 1)))

    return blend(inputs), blend(targets)


def change_gain(audio: Tensor, decibels: float) -> Tensor:
    """audio: (clip, sample)"""
    return audio * 10 ** (torch.empty_like(audio[:, :1]).uniform_(-decibels, decibels) / 20)


def spec_augment(spectrograms: Tensor, masks: int, bands: int, frames: int, fill: float) -> Tensor:
    """SpecAugment (Park et al. 2019): `masks` masks on each axis, narrower than `bands` and `frames`.

    spectrograms: (clip, band, frame). Each clip gets its own masks.
    """
    for axis, limit in [(1, bands), (2, frames)] * masks:
        spectrograms = mask_along_axis_iid(spectrograms, limit, fill, axis)
    return spectrograms


def zhao_masks(spectrograms: Tensor) -> Tensor:
    """SpecAugment with Zhao et al.'s settings, on standardised spectrograms (clip, band, frame)."""
    _, bands, frames = spectrograms.shape
    return spec_augment(
        spectrograms, ZHAO_MASKS, round(ZHAO_BANDS * bands) + 1, round(ZHAO_FRAMES * frames) + 1, 0
    )


def masked_mixup(spectrograms: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """SpecAugment and then mixup (Zhao et al., equations 3 to 5)."""
    return mixup(zhao_masks(spectrograms), targets, ZHAO_ALPHA)
