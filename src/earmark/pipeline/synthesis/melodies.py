"""Random tunes on random instruments: beeps, plucks, bells and pads, with chords and drums."""

import torch
from torch import Tensor

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.draw import amplitude, chance, log_uniform, uniform, unit_power
from earmark.pipeline.synthesis.filters import coloured_noise

PARTIALS = 10
SHORTEST_BEAT = 0.06


def melodies(rows: int, samples: int) -> Tensor:
    """(row, sample). Two voices take turns with the notes, so that each may ring on under the next."""
    beat = log_uniform(SHORTEST_BEAT, 0.45, rows, 1)
    beats = int(samples / RATE / SHORTEST_BEAT) + 1
    root = log_uniform(150, 2_800, rows, 1)
    steps = (torch.randn(rows, beats) * uniform(0.5, 5, rows, 1)).round()
    pitch = root * 2 ** (steps / 12)
    plays = torch.rand(rows, beats) < uniform(0.4, 1.1, rows, 1)
    plays[:, 0] = True
    odd = torch.arange(beats) % 2 * chance(0.6, rows, 1) == 1
    lead = _instrument(pitch.expand(2, -1, -1), torch.stack([plays & odd, plays & ~odd]), beat, samples)
    below = pitch.roll(1, 1) * 2 ** (-torch.randint(3, 25, (rows, 1)) / 12)
    chords = _instrument(below[None], chance(0.35, 1, rows, beats), beat, samples)
    age = _since_last(chance(0.4, 1, rows, beats), beat, samples)[1][0]
    drums = coloured_noise(rows, samples) * torch.exp(-age / log_uniform(0.008, 0.1, rows, 1))
    tune = unit_power(lead)
    for part, share in ((chords, 0.45), (drums, 0.3)):
        tune += unit_power(part) * chance(share, rows, 1) * amplitude(uniform(-15, 3, rows, 1))
    return tune


def _since_last(plays: Tensor, beat: Tensor, samples: int) -> tuple[Tensor, Tensor]:
    """The beat of the last note played and its age in seconds, both (voice, row, sample)."""
    time = torch.arange(samples) / RATE
    latest = torch.where(plays, torch.arange(plays.shape[-1]), -1_000).cummax(-1).values
    note = latest.gather(-1, (time / beat).long().expand(len(plays), -1, -1))
    return note.clamp(min=0), (time - note * beat).clamp(min=0)


def _instrument(pitch: Tensor, plays: Tensor, beat: Tensor, samples: int) -> Tensor:
    """Sum decaying partials. pitch, plays: (voice, row, beat)."""
    rows = len(beat)
    note, age = _since_last(plays, beat, samples)
    hertz = pitch.gather(-1, note)
    depth, pace = uniform(0, 0.03, rows, 1) * chance(0.25, rows, 1), uniform(25, 120, rows, 1)
    glide = uniform(-0.7, 0.7, rows, 1) * chance(0.12, rows, 1)
    phase = 2 * torch.pi * hertz * (age + depth / pace * torch.sin(pace * age) + glide * age**2)
    held = beat * torch.where(chance(0.5, rows, 1), uniform(0.4, 1.5, rows, 1), 8)
    envelope = (age / log_uniform(0.001, 0.05, rows, 1)).clamp(max=1) * ((held - age) / 0.008).clamp(0, 1)
    envelope *= amplitude(uniform(-6, 0, *pitch.shape)).gather(-1, note)
    ring, damping = log_uniform(0.05, 2, rows, 1), uniform(0, 1.2, rows, 1)
    slope, stretch = uniform(0.3, 3, rows, 1), 1 + uniform(0, 0.8, rows, 1) * chance(0.35, rows, 1)
    tone = torch.zeros_like(age)
    for partial in range(1, PARTIALS + 1):
        ratio = partial**stretch
        gain = partial**-slope * amplitude(6 * torch.randn(rows, 1)) * (hertz * ratio < 0.48 * RATE)
        tone += gain * torch.exp(-age / ring * partial**damping) * torch.sin(ratio * phase)
    return (tone * envelope).sum(0)
