"""Random animal-like calls: whistles, sweeps, trills, harmonic stacks and rasps."""

import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.audio.mel import RATE
from earmark.synthesis.draw import amplitude, chance, curve, log_uniform, uniform, unit_power
from earmark.synthesis.filters import colouring, filtered, hertz

HARMONICS = 20


def calls(rows: int, takes: int, samples: int) -> Tensor:
    """(row, take, sample). The takes of a call share its outline and differ in its details."""
    time = torch.arange(samples) / RATE
    along = torch.linspace(0, 1, samples)
    bins = samples // 2 + 1
    shape = torch.where(chance(0.5, rows, 1), curve(rows, 3, samples), curve(rows, 6, samples))
    trill = torch.sin(2 * torch.pi * log_uniform(12, 140, rows, 1) * time)
    jump = (along > torch.rand(rows, 1)) * 0.5 * torch.randn(rows, 1) * chance(0.3, rows, 1)
    octaves = shape * log_uniform(0.02, 0.5, rows, 1) + jump
    octaves += trill * log_uniform(0.01, 0.2, rows, 1) * chance(0.3, rows, 1)
    pitch = (log_uniform(200, 6_000, rows, 1) * 2**octaves).clamp(max=0.45 * RATE)
    edges = along / log_uniform(0.02, 0.6, rows, 1), (1 - along) / log_uniform(0.02, 0.9, rows, 1)
    envelope = torch.minimum(*edges).clamp(max=1) * amplitude(
        curve(rows, 6, samples) * uniform(0, 8, rows, 1)
    )
    envelope *= 1 + trill * torch.rand(rows, 1) * chance(0.3, rows, 1)
    slope, roughness = uniform(0, 2.5, rows, 1), log_uniform(0.002, 0.12, rows, 1)
    harmonics = torch.arange(1, HARMONICS + 1) ** -slope * amplitude(5 * torch.randn(rows, HARMONICS))
    breath = (log_uniform(0.02, 5, rows, 1) * amplitude(8 * curve(rows, 3, samples))).clamp(max=8)
    peak = torch.log2(hertz(bins) / log_uniform(600, 6_000, rows, 1)) / uniform(0.4, 3, rows, 1)
    throat = colouring(rows, bins, depth_db=12, knots=14) / (1 + peak**2)

    def take() -> Tensor:
        drift = uniform(0.005, 0.04, rows, 1) * curve(rows, 3, samples)
        sung = pitch * 2 ** (drift + roughness * curve(rows, samples // 24, samples))
        phase = 2 * torch.pi * (sung / RATE).cumsum(1)
        tone = torch.zeros(rows, samples)
        for number, gain in enumerate((harmonics * amplitude(2 * torch.randn(rows, HARMONICS))).T, 1):
            tone += gain[:, None] * (sung * number < 0.49 * RATE) * torch.sin(number * phase)
        voiced = filtered(unit_power(tone) + breath * torch.randn(rows, samples), throat)
        return F.normalize(voiced * envelope * amplitude(2 * curve(rows, 5, samples)), dim=1)

    return torch.stack([take() for _ in range(takes)], 1)
