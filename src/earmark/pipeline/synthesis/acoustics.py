"""Simulates the recording of dry tracks: reverberation, echoes, microphones and backgrounds."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.pipeline.synthesis.draw import Range, amplitude, chance, log_uniform, uniform
from earmark.pipeline.synthesis.filters import band_limit, colouring, hertz

SMOOTH_BINS = 2_049
"""Smooth frequency responses are computed on this many bins, and then resampled to the scene's FFT."""


class Target(NamedTuple):
    """The target's length in samples, and the mean and deviation of its log2 frequency. All (row, 1)."""

    length: Tensor
    octave: Tensor
    bandwidth: Tensor


class Acoustics(NamedTuple):
    """Where and with what each scene is recorded."""

    responses: Tensor
    """Impulse responses: (row, track, sample)."""
    gains: Tensor
    """Equalisers: (row, track, SMOOTH_BINS)."""
    noise: Tensor
    """(row, sample)"""
    noiseless: Tensor
    cutoff: Tensor
    limit: Tensor
    """The low-pass frequency and the clipping level, or infinity. The last three are (row, 1)."""


def draw_acoustics(
    target: Target, direct_db: Sequence[Range], dry: float, noise: Tensor, rooms: Tensor
) -> Acoustics:
    """direct_db: the range of each track's direct-to-reverberant ratio. dry: the share of anechoic rows."""
    rows, samples = noise.shape
    anechoic, narrow = chance(dry, rows, 1), chance(0.1, rows, 1) & (target.octave < 11)
    gains = [colouring(rows, SMOOTH_BINS, depth_db=6) * band_limit(rows, SMOOTH_BINS) for _ in direct_db]
    return Acoustics(
        responses=torch.stack(
            [_responses(rooms, target.length, each, anechoic, samples) for each in direct_db], 1
        ),
        gains=torch.stack(gains, 1),
        noise=noise,
        noiseless=chance(0.03, rows, 1),
        cutoff=torch.where(narrow, uniform(3_400, 6_000, rows, 1), torch.inf),
        limit=torch.where(chance(0.08, rows, 1), log_uniform(0.4, 4, rows, 1), torch.inf),
    )


def record(tracks: Tensor, acoustics: Acoustics, target: Target, snr_db: Tensor) -> Tensor:
    """Mix tracks (track, row, sample) whose sounds have unit power. Reverberation wraps around the end.

    Levels are measured within the target's band, so `snr_db` (row, 1) is the in-band signal-to-noise ratio.
    """
    _, rows, samples = tracks.shape
    bins = samples // 2 + 1
    octaves = (hertz(SMOOTH_BINS).log2() - target.octave) / target.bandwidth
    band = _resampled(torch.exp(-0.5 * octaves.square().clamp(max=60)), bins)
    spectrum = torch.zeros(rows, bins, dtype=torch.complex64)
    for number, track in enumerate(tracks):
        response = torch.fft.rfft(acoustics.responses[:, number], samples)
        gains = _resampled(acoustics.gains[:, number], bins)
        power = _energy(response, gains.square() * band) / band.sum(1, keepdim=True)
        spectrum += torch.fft.rfft(track) * response * (gains * (power + 1e-3).rsqrt())

    noise = acoustics.noise.roll(int(torch.randint(samples, (), device="cpu")), 1)
    density = torch.fft.rfft(noise, norm="forward")
    first, second = (
        noise.roll(shift, 0) * (2 * _energy(density.roll(shift, 0), band) + 1e-4).rsqrt() for shift in (0, 1)
    )
    # Joined recordings change their background abruptly.
    cuts = uniform(0, samples, rows, 4).sort(1).values + samples * chance(0.62, rows, 1)
    part = torch.searchsorted(cuts, torch.arange(samples, dtype=torch.float32).repeat(rows, 1))
    gains = amplitude(-snr_db + 6 * torch.randn(rows, 5) * (torch.arange(5) > 0)) * ~acoustics.noiseless
    spectrum += torch.fft.rfft(torch.where(part % 2 == 0, first, second) * gains.gather(1, part))

    audio = torch.fft.irfft(spectrum * torch.where(hertz(bins) > acoustics.cutoff, 1e-3, 1), samples)
    gated = acoustics.noiseless & (audio.abs() < 2e-3)
    return torch.where(gated, 0, audio.clamp(-acoustics.limit, acoustics.limit))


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
