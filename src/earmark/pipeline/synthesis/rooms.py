"""Synthetic room impulse responses, with reverberation times from 0.12 to 5 s."""

import torch
from torch import Tensor
from torch.nn import functional as F
from torchaudio.functional import fftconvolve

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.draw import Range, amplitude, chance, log_uniform, uniform
from earmark.pipeline.synthesis.filters import colouring, filtered, hertz

SAMPLES = 3 * RATE // 2
"""The length of an impulse response."""
FFT_BLOCK = 4_096
"""Convolutions are padded to a multiple of this length. At other lengths the FFT is several times slower."""


def reflections(rooms: int) -> Tensor:
    """Impulse responses without the direct path, at unit energy: (room, sample).

    Echo density grows with time, and high frequencies decay faster than low ones.
    """
    time = torch.arange(SAMPLES) / RATE
    decay_time = log_uniform(0.12, 5, rooms, 1)
    density = ((time / log_uniform(0.005, 0.15, rooms, 1)) ** 2).clamp(0.01, 1)
    echoes = torch.randn(rooms, SAMPLES) * (torch.rand(rooms, SAMPLES) < density) * density**-0.4
    echoes *= time > log_uniform(0.0005, 0.025, rooms, 1)
    early = 1 + log_uniform(0.1, 5, rooms, 1) * torch.exp(-time / log_uniform(0.005, 0.05, rooms, 1))
    bins = SAMPLES // 2 + 1
    bass = filtered(echoes, 1 / (1 + (hertz(bins) / log_uniform(700, 4_000, rooms, 1)) ** 2))
    fall_db = -60 * time / decay_time
    tail = bass * amplitude(fall_db) + (echoes - bass) * amplitude(fall_db / uniform(0.3, 1, rooms, 1))
    tail = filtered(tail * early, colouring(rooms, bins, depth_db=5))
    return F.normalize(tail, dim=1)


def responses(tails: Tensor, direct_db: Range, dry: float = 0.0) -> Tensor:
    """Add the direct path, `direct_db` above the reflections. A share `dry` of the rooms is anechoic."""
    rooms = len(tails)
    response = tails * amplitude(-uniform(*direct_db, rooms, 1)) * ~chance(dry, rooms, 1)
    response[:, 0] = 1
    return response


def reverberate(sounds: Tensor, rooms: Tensor) -> Tensor:
    """Convolve each sound with its impulse response, keeping its length: (sound, sample)."""
    samples, length = sounds.shape[-1], rooms.shape[-1]
    size = FFT_BLOCK * ((samples + length) // FFT_BLOCK + 1)
    wet: Tensor = fftconvolve(F.pad(sounds, (0, size - samples - length + 1)), rooms)
    return wet[..., :samples]
