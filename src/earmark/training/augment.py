"""The augmentations of Kowtha et al., section 3.2, each on a whole batch and on the batch's device."""

from functools import cache

import torch
from torch import Tensor
from torchaudio.functional import mask_along_axis_iid
from torchaudio.transforms import Resample

from earmark.models.tagger import TYPICAL
from earmark.training.recipe import Augmentation

NORMAL_SPEED = 40
"""Speeds are whole fortieths, because a small ratio keeps the resampling filter short."""


def draw_speeds(clips: int, augmentation: Augmentation) -> list[int]:
    """In fortieths, and sorted, so that clips of one speed lie together and are resampled at once."""
    most = round(augmentation.speed * NORMAL_SPEED)
    return sorted(torch.randint(NORMAL_SPEED - most, NORMAL_SPEED + most + 1, (clips,)).tolist())


def change_speed(audio: Tensor, speeds: list[int], samples: int) -> Tensor:
    """Play each clip at its speed, pitch and all, for so many samples: (clip, sample)."""
    distinct = sorted(set(speeds))
    groups = audio.split([speeds.count(speed) for speed in distinct])
    played = [_resampler(speed, audio.device)(group) for speed, group in zip(distinct, groups, strict=True)]
    return torch.cat([group[:, :samples] for group in played])


@cache
def _resampler(speed: int, device: torch.device) -> Resample:
    return Resample(speed, NORMAL_SPEED).to(device)


def mixup(audio: Tensor, targets: Tensor, alpha: float) -> tuple[Tensor, Tensor]:
    """Blend each clip with another, and their targets in the same shares (Zhang et al. 2017).

    audio: (clip, sample). targets: (clip, class) or (clip, frame, class).
    """
    if not alpha:
        return audio, targets
    partners = torch.randperm(len(audio), device=audio.device)
    concentration = audio.new_full((len(audio),), alpha)
    shares = torch.distributions.Beta(concentration, concentration, validate_args=False).sample()

    def blend(values: Tensor) -> Tensor:
        return values.lerp(values[partners], shares.view(-1, *[1] * (values.ndim - 1)))

    return blend(audio), blend(targets)


def change_gain(audio: Tensor, decibels: float) -> Tensor:
    """audio: (clip, sample)"""
    return audio * 10 ** (torch.empty_like(audio[:, :1]).uniform_(-decibels, decibels) / 20)


def spec_augment(mel: Tensor, augmentation: Augmentation) -> Tensor:
    """Hide stretches of bands and of frames, different in each clip (Park et al. 2019).

    mel: (clip, band, frame)
    """
    widest = {1: augmentation.mask_bands, 2: round(augmentation.mask_time * mel.shape[2])}
    for axis in [*widest] * augmentation.masks:
        mel = mask_along_axis_iid(mel, widest[axis], TYPICAL, axis)
    return mel
