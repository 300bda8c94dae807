"""Background noise, mixed for each scene from stationary recordings, babble and modulated noise."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import HOP, RATE
from earmark.pipeline.synthesis.bank import AT_ONCE, SoundBank, interpolate
from earmark.pipeline.synthesis.draw import amplitude, chance, curve, log_uniform, uniform, unit_power
from earmark.pipeline.synthesis.filters import coloured_noise, colouring, filtered
from earmark.pipeline.synthesis.levels import frame_power
from earmark.pipeline.synthesis.rooms import reflections, responses, reverberate

LOOP = 4 * RATE
"""Samples in a stored background loop."""
CROWD = 24
"""Sounds in one loop of babble."""


class Backgrounds:
    def __init__(self, recordings: Sequence[Samples], bank: SoundBank, count: int) -> None:
        """Make about `count` loops each of stationary recordings, modulated noise and babble."""
        batches = range(0, count, AT_ONCE)
        steady = [_looped(clip) for clip in recordings if _is_steady(clip)]
        self.noises = torch.cat([_gusts(AT_ONCE) for _ in batches])
        self.crowds = torch.cat([_crowds(bank, AT_ONCE) for _ in batches])
        self.steady = self.noises
        if steady:
            loops = torch.tensor(np.stack(steady))
            self.steady = torch.cat([_respeed(loops[torch.randint(len(loops), (AT_ONCE,))]) for _ in batches])

    def draw(self, rows: int, samples: int) -> Tensor:
        """(row, sample) at unit power."""
        mix = torch.zeros(rows, samples)
        for loops, loudest_db in ((self.steady, 6), (self.noises, 0), (self.crowds, 0)):
            endless = loops[torch.randint(len(loops), (rows,))].repeat(1, 2 + samples // LOOP)
            layer = endless.unfold(1, samples, 1)[torch.arange(rows), torch.randint(LOOP, (rows,))]
            mix += layer * amplitude(uniform(-25, loudest_db, rows, 1))
        return unit_power(filtered(mix, colouring(rows, samples // 2 + 1, depth_db=8)))


def _is_steady(clip: Samples) -> bool:
    power = frame_power(clip)
    return len(clip) >= RATE and bool(np.quantile(power, 0.2) > 0.02 * power.mean())


def _looped(clip: Samples) -> Samples:
    return np.resize(np.concatenate([clip, clip[::-1]]), 2 * LOOP)


def _respeed(loops: Tensor) -> Tensor:
    rows, length = loops.shape
    position = torch.arange(LOOP) * log_uniform(0.6, 1.6, rows, 1)
    return unit_power(interpolate(loops.flatten(), torch.arange(rows)[:, None] * length + 1, position))


def _gusts(rows: int) -> Tensor:
    """Two slowly modulated coloured noises, sometimes with rain-like impulses or insect-like pulses."""
    noise = torch.zeros(rows, LOOP)
    for knots in (4, 16):
        swell = amplitude(curve(rows, knots, LOOP) * uniform(0, 5, rows, 1))
        noise += unit_power(coloured_noise(rows, LOOP)) * swell * amplitude(uniform(-12, 0, rows, 1))
    drops = torch.randn(rows, LOOP) * (torch.rand(rows, LOOP) < log_uniform(2, 200, rows, 1) / RATE)
    ring = torch.randn(rows, 2 * HOP) * torch.exp(-torch.arange(2 * HOP) / log_uniform(3, 80, rows, 1))
    patter = unit_power(reverberate(drops, ring)) * chance(0.3, rows, 1)
    beats = torch.randint(5, 60, (rows, 1)) * torch.arange(LOOP) * (torch.pi / LOOP)
    pulses = coloured_noise(rows, LOOP, depth_db=40) * beats.sin().abs() ** uniform(1, 12, rows, 1)
    noise = unit_power(noise)
    for part in patter, unit_power(pulses) * chance(0.15, rows, 1):
        noise += part * amplitude(uniform(-15, 8, rows, 1))
    return unit_power(noise)


def _crowds(bank: SoundBank, rows: int) -> Tensor:
    """Many sounds of one kind in a large room: babble, a dawn chorus, a kitchen."""
    crowd = torch.zeros(rows, LOOP)
    for sound in bank.choose(rows, CROWD).T[:, :, None]:
        position = (torch.arange(LOOP) + torch.randint(LOOP, (rows, 1))) % LOOP
        voice = bank.samples[bank.start[sound, 0] + position.minimum(bank.length[sound, 0])]
        level = bank.gain[sound, 0] * amplitude(5 * torch.randn(rows, 1))
        crowd += voice * (position < bank.length[sound, 0]) * level
    rooms = responses(reflections(rows), direct_db=(-15, 5))
    return unit_power(reverberate(crowd.repeat(1, 2), rooms)[:, LOOP:])
