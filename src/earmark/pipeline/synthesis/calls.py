"""Random animal-like calls: whistles, sweeps, trills, harmonic stacks, rasps, clicks and thumps."""

import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.draw import amplitude, chance, curve, log_uniform, uniform, unit_power
from earmark.pipeline.synthesis.filters import colouring, filtered, hertz
from earmark.pipeline.synthesis.words import FAMILY

HARMONICS = 16


def calls(rows: int, takes: int, samples: int) -> tuple[Tensor, Tensor]:
    """Waveforms (row, take, sample), and their lengths (row, take).

    The takes of a call share its pitch contour and envelope, and vary by an amount drawn for each call.
    FAMILY consecutive rows are one animal's repertoire, with one pitch range and timbre.
    """
    count = rows * takes

    def of_call(values: Tensor) -> Tensor:
        return values.repeat_interleave(takes, 0)

    def of_animal(values: Tensor) -> Tensor:
        return values[::FAMILY].repeat_interleave(FAMILY * takes, 0)

    variation = of_call(log_uniform(0.04, 0.8, rows, 1))

    def varied(values: Tensor, amount: float = 1) -> Tensor:
        return of_call(values) + amount * variation * torch.randn(count, values.shape[1])

    length = samples * varied(uniform(-1.2, -0.3, rows, 1), 0.5).exp().clamp(0.1, 1)
    along = (torch.arange(samples) / length).clamp(max=1)

    def contour(knots: int) -> Tensor:
        heights, place = varied(torch.randn(rows, knots)), along * (knots - 1.001)
        return heights.gather(1, place.long()).lerp(heights.gather(1, place.long() + 1), place.frac())

    def sometimes(share: float, values: Tensor) -> Tensor:
        return of_call(chance(share, rows, 1) * values)

    cycles = of_call(log_uniform(2, 4 + samples / 150, rows, 1)) * varied(torch.zeros(rows, 1), 0.3).exp()
    trill = torch.sin(2 * torch.pi * cycles * along)
    octaves = torch.where(of_call(chance(0.6, rows, 1)), contour(3), contour(7))
    octaves = octaves * of_call(log_uniform(0.02, 0.5, rows, 1)) + varied(0.25 * torch.randn(rows, 1), 0.25)
    octaves += (along > of_call(torch.rand(rows, 1))) * sometimes(0.25, 0.5 * torch.randn(rows, 1))
    octaves += (1 - along) ** 3 * sometimes(0.25, uniform(-0.5, 1.2, rows, 1))
    octaves += trill * sometimes(0.25, log_uniform(0.01, 0.2, rows, 1))
    octaves += of_animal(log_uniform(0.002, 0.12, rows, 1)) * curve(count, 2 + samples // 24, samples)
    pitch = of_animal(torch.where(chance(0.2, rows, 1), 50, 400) * log_uniform(1, 15, rows, 1)) * 2**octaves
    phase = 2 * torch.pi * ((pitch / RATE).clamp(max=0.47).cumsum(1) + torch.rand(count, 1))
    slope = of_animal(torch.where(chance(0.3, rows, 1), 6, uniform(0, 2.5, rows, 1)))
    gains = torch.arange(1, HARMONICS + 1) ** -slope * amplitude(varied(5 * torch.randn(rows, HARMONICS), 8))
    tone = torch.zeros(count, samples)
    for number, gain in enumerate(gains.T, 1):
        tone += gain[:, None] * ((pitch * number < 0.49 * RATE) | (number == 1)) * torch.sin(number * phase)

    noisiness = of_animal(log_uniform(0.01, 8, rows, 1)) * amplitude(6 * contour(3))
    bins = samples // 2 + 1
    peak = torch.log2(hertz(bins) / of_animal(log_uniform(1, 4, rows, 1)) / pitch[:, :1].clamp(max=6_000))
    resonance = 1 / (1 + (peak / of_animal(log_uniform(0.2, 3, rows, 1))) ** 2)
    tract = of_animal(colouring(rows, bins, 10, knots=14)) * of_call(colouring(rows, bins, 7)) * resonance
    tract *= colouring(count, bins, 10, knots=10) ** variation
    sound = filtered(unit_power(tone) + noisiness * torch.randn(count, samples), tract)

    struck = of_call(chance(0.3, rows, 1))
    attack = of_call(log_uniform(0.02, 0.6, rows, 1)) * torch.where(struck, 0.1, 1)
    envelope = torch.minimum(along / attack, (1 - along) / of_call(log_uniform(0.02, 0.9, rows, 1)))
    swell = contour(6) * of_call(uniform(0, 7, rows, 1)) - struck * along * of_call(uniform(12, 35, rows, 1))
    envelope = envelope.clamp(max=1) * amplitude(swell) * (1 + trill * sometimes(0.3, torch.rand(rows, 1)))
    return F.normalize(sound * envelope, dim=1).view(rows, takes, -1), length.long().view(rows, takes)
