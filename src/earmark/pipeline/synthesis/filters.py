"""Random frequency responses, which stand for microphones, loudspeakers and walls."""

import torch
from torch import Tensor

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.draw import amplitude, chance, curve, log_uniform, uniform

RESOLUTION = 256
"""Points on the mel scale at which a random response is computed."""


def hertz(bins: int) -> Tensor:
    return (torch.arange(bins) * (RATE / 2 / (bins - 1))).clamp(min=1)


def colouring(rows: int, bins: int, depth_db: float, knots: int = 8) -> Tensor:
    """A random equaliser, smooth on the mel scale, whose deviation is at most `depth_db`: (row, bin)."""
    pitch = torch.log1p(hertz(bins) / 700)
    gains = amplitude(curve(rows, knots, RESOLUTION) * uniform(0, depth_db, rows, 1))
    return gains[:, (pitch / pitch[-1] * (RESOLUTION - 1)).long()]


def band_limit(rows: int, bins: int) -> Tensor:
    """Gains of a second-order band-pass, in half of the rows: (row, bin)."""
    low, high = log_uniform(60, 700, rows, 1), log_uniform(2_500, 9_000, rows, 1)
    gains = ((1 + (low / hertz(bins)) ** 4) * (1 + (hertz(bins) / high) ** 4)).rsqrt()
    return torch.where(chance(0.5, rows, 1), gains, 1)


def filtered(sounds: Tensor, gains: Tensor) -> Tensor:
    """Apply zero-phase `gains`, one for each bin of the sounds' real FFT."""
    result: Tensor = torch.fft.irfft(torch.fft.rfft(sounds) * gains, sounds.shape[-1])
    return result


def coloured_noise(rows: int, samples: int, depth_db: float = 14) -> Tensor:
    bins = samples // 2 + 1
    tilt = (hertz(bins).clamp(min=100) / 1_000) ** uniform(-1, 0.2, rows, 1)
    return filtered(torch.randn(rows, samples), colouring(rows, bins, depth_db, knots=12) * tilt)
