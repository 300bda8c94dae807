"""Steady sounds of no particular length: hums, buzzes, whistles and hisses."""

import torch
from torch import Tensor

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.draw import amplitude, chance, curve, log_uniform, uniform, unit_power
from earmark.pipeline.synthesis.filters import coloured_noise, colouring, filtered

HARMONICS = 24


def drones(rows: int, samples: int) -> Tensor:
    """(row, sample). Some pulse, as an alarm or an insect does."""
    wander = curve(rows, 2 + samples // RATE, samples) * log_uniform(0.001, 0.05, rows, 1)
    pitch = log_uniform(50, 4_000, rows, 1) * wander.exp()
    phase = 2 * torch.pi * (pitch.double() / RATE).cumsum(1).frac().float()
    tone, slope = torch.zeros(rows, samples), uniform(0, 2, rows, 1)
    for number in range(1, HARMONICS + 1):
        tone += number**-slope * (pitch * number < 0.49 * RATE) * torch.sin(number * phase)
    sound = unit_power(tone) + unit_power(coloured_noise(rows, samples)) * amplitude(
        uniform(-35, 20, rows, 1)
    )
    beats = torch.sin(torch.pi * log_uniform(2, 60, rows, 1) * torch.arange(samples) / RATE).abs()
    pulses = beats ** (uniform(1, 6, rows, 1) * chance(0.4, rows, 1))
    return filtered(sound * pulses, colouring(rows, samples // 2 + 1, depth_db=8))
