"""Simulates the recording of an episode's dry tracks: reverberation, echoes, microphones and backgrounds."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.pipeline.synthesis.backgrounds import Backgrounds
from earmark.pipeline.synthesis.draw import Range, amplitude, chance, log_uniform, uniform
from earmark.pipeline.synthesis.filters import band_limit, colouring, hertz

SMOOTH_BINS = 2_049
"""Smooth frequency responses are computed on this many bins, and then resampled to the scene's FFT."""


class Target(NamedTuple):
    """The target's length in samples, and the mean and deviation of its log2 frequency. All (row, 1)."""

    length: Tensor
    octave: Tensor
    bandwidth: Tensor


def record(
    tracks: Sequence[tuple[Tensor, Range]], target: Target, snr_db: Tensor, rooms: Tensor, noises: Backgrounds
) -> Tensor:
    """Reverberate each track (row, sample) at a direct-to-reverberant ratio from its range, and add noise.

    Levels are measured within the target's band, so `snr_db` (row, 1) is the in-band signal-to-noise ratio.
    """
    rows, samples = tracks[0][0].shape
    bins = samples // 2 + 1
    octaves = (hertz(SMOOTH_BINS).log2() - target.octave) / target.bandwidth.clamp(0.3, 1.3)
    band = _resampled(torch.exp(-0.5 * octaves.square().clamp(max=60)), bins)
    dry = chance(0.25, rows, 1)
    spectrum = torch.zeros(rows, bins, dtype=torch.complex64)
    for track, direct_db in tracks:
        response = torch.fft.rfft(_responses(rooms, target.length, direct_db, dry, samples), samples)
        gains = _resampled(colouring(rows, SMOOTH_BINS, depth_db=6) * band_limit(rows, SMOOTH_BINS), bins)
        power = _energy(response, gains.square() * band) / band.sum(1, keepdim=True)
        spectrum += torch.fft.rfft(track) * response * (gains * (power + 1e-3).rsqrt())

    noise = noises.draw(rows, samples)
    density = torch.fft.rfft(noise, norm="forward")
    first, second = (
        noise.roll(shift, 0) * (2 * _energy(density.roll(shift, 0), band) + 1e-4).rsqrt() for shift in (0, 1)
    )
    # Joined recordings change their background abruptly.
    cuts = uniform(0, samples, rows, 4).sort(1).values + samples * chance(0.7, rows, 1)
    part = torch.searchsorted(cuts, torch.arange(samples, dtype=torch.float32).repeat(rows, 1))
    gains = amplitude(-snr_db + 6 * torch.randn(rows, 5) * (torch.arange(5) > 0))
    noiseless = chance(0.03, rows, 1)
    spectrum += torch.fft.rfft(torch.where(part % 2 == 0, first, second) * gains.gather(1, part) * ~noiseless)

    narrow = chance(0.1, rows, 1) & (target.octave < 11) & (hertz(bins) > uniform(3_400, 6_000, rows, 1))
    audio = torch.fft.irfft(spectrum * torch.where(narrow, 1e-3, 1), samples)
    limit = torch.where(chance(0.08, rows, 1), log_uniform(0.4, 4, rows, 1), torch.inf)
    return torch.where(noiseless & (audio.abs() < 2e-3), 0, audio.clamp(-limit, limit))


def _resampled(gains: Tensor, bins: int) -> Tensor:
    return F.interpolate(gains[None], bins, mode="nearest-exact")[0]


def _energy(spectrum: Tensor, weights: Tensor) -> Tensor:
    return ((spectrum.real.square() + spectrum.imag.square()) * weights).sum(1, keepdim=True)


def _responses(rooms: Tensor, length: Tensor, direct_db: Range, dry: Tensor, samples: int) -> Tensor:
    """Impulse responses (row, sample). Some decay on the sound's time scale, and some have echoes."""
    rows = len(length)
    tails = rooms[torch.randint(len(rooms), (rows,)), :samples]
    time = torch.arange(tails.shape[1])
    decay = torch.where(chance(0.5, rows, 1), length * log_uniform(0.1, 3, rows, 1), torch.inf)
    tails = F.normalize(tails * torch.exp(-time / decay), dim=1) * amplitude(-uniform(*direct_db, rows, 1))
    # Few people mark sounds that are much briefer than their reverberation.
    response = tails * (length / 2_500).clamp(0.2, 1).sqrt() * ~dry
    delays = (length * log_uniform(0.3, 5, rows, 2)).long()
    echoes = amplitude(uniform(-26, -8, rows, 2)) * chance(0.2, rows, 1) * (delays < min(len(time), 5_000))
    response.scatter_add_(1, delays.clamp(max=len(time) - 1), echoes)
    response[:, 0] = 1
    return response
