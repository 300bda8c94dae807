"""Scenes for training the embeddings. Every sample is labelled with its sound and its time within it.

One event list can be mixed many times, which gives the aligned views that a contrastive loss needs.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.bank import TAKES, SoundBank
from earmark.pipeline.synthesis.draw import Range, amplitude, chance, uniform
from earmark.pipeline.synthesis.tracks import Events, render

FADE = 48
"""Samples over which an event fades in and out."""
RELATED = 0.85
"""The share of scenes drawn from one family at one speed, so that the voice cannot identify a word."""


class EventList(NamedTuple):
    """The sounds of each scene, all (row, slot)."""

    sound: Tensor
    speed: Tensor
    allotted: Tensor
    """Samples reserved for the sound; 0 in an unused slot."""


class DryMix(NamedTuple):
    """One rendering of an event list, before rooms and noise. All (row, sample)."""

    dry: Tensor
    slot: Tensor
    """The slot that is sounding, or -1."""
    moment: Tensor
    """Seconds into the sound, scaled so that they correspond between renderings."""


@dataclass(frozen=True)
class Conditions:
    direct_db: Range
    snr_db: Range
    dry: float
    """The share of scenes without reverberation."""


NEAR = Conditions(direct_db=(0, 20), snr_db=(6, 35), dry=0.3)
ANYWHERE = Conditions(direct_db=(-16, 14), snr_db=(-8, 25), dry=0.12)


def draw_events(bank: SoundBank, rows: int, slots: int, samples: int) -> EventList:
    """Up to `slots` sounds a scene, as many as fit."""
    sound = bank.choose(rows, slots)
    related = (bank.family[sound[:, :1]] > 1) & chance(RELATED, rows, 1)
    sound = torch.where(related, bank.relatives(sound[:, :1], slots), sound)
    speed_quantile = torch.where(related, torch.rand(rows, 1), torch.rand(rows, slots))
    speed = bank.slowest[sound] * (bank.fastest / bank.slowest)[sound] ** speed_quantile
    allotted = (bank.length[sound].amax(-1) / speed * (1 + bank.drift[sound])).clamp(max=samples)
    wanted = torch.arange(slots) < (slots + 1) ** torch.rand(rows, 1).pow(0.7) - 1
    return EventList(sound, speed, allotted * (wanted & (allotted.cumsum(1) <= samples)))


def mix_dry(bank: SoundBank, events: EventList, samples: int) -> DryMix:
    """Draw a take, a pace and a level for each sound, and an order and gaps for each scene."""
    rows, slots = events.sound.shape
    order = torch.rand(rows, slots).argsort(1)
    sound, speed, allotted = (column.gather(1, order) for column in events)
    take = torch.randint(TAKES, (rows, slots))
    pace = speed * (1 + bank.drift[sound] * uniform(-1, 1, rows, slots) * chance(0.5, rows, slots))
    length = bank.length[sound, take]
    duration = (length / pace).minimum(allotted)
    gaps = torch.rand(rows, slots + 1) ** 3 * torch.cat([allotted > 0, torch.ones(rows, 1)], 1)
    gaps[:, 1:-1] *= torch.where(chance(0.5, rows, 1), 0.05, 1)
    gaps *= (samples - duration.sum(1, keepdim=True)) / gaps.sum(1, keepdim=True).clamp(min=1e-9)
    onset = (gaps[:, :-1] + duration).cumsum(1) - duration
    onset = (onset + gaps[:, -1:] * torch.rand(rows, 1)).cummax(1).values
    level = bank.gain[sound, take] * amplitude(uniform(-5, 5, rows, slots))
    zeros = torch.zeros_like(sound)
    rendered = Events(
        bank.start[sound, take], pace, duration, fade=zeros, gain=level, spread=zeros, order=zeros
    )
    dry = render(bank, rendered, onset, samples, track=zeros)[0]

    time = torch.arange(samples, dtype=torch.float32).repeat(rows, 1)
    current = (torch.searchsorted(onset, time, right=True) - 1).clamp(min=0)

    def now(values: Tensor) -> Tensor:
        return values.gather(1, current)

    age = time - now(onset)
    envelope = (torch.minimum(age, now(duration) - age) / FADE).clamp(0, 1)
    moment = age * now(pace * bank.length[sound, 0] / length / speed / RATE) * (envelope > 0)
    return DryMix(dry * envelope, torch.where(envelope > 0, now(order), -1), moment)
