"""The dry sounds that scenes are made of, in one array."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from earmark.audio.decode import Samples
from earmark.audio.mel import HOP, RATE
from earmark.synthesis.calls import calls
from earmark.synthesis.draw import Range
from earmark.synthesis.melodies import melodies
from earmark.synthesis.takes import FAMILY, Takes

TAKES = 3
LONGEST = 5 * RATE // 2
AT_ONCE = 16


@dataclass(frozen=True)
class Kind:
    """A family of sounds, and how much two hearings of one of them may differ."""

    sounds: Sequence[Takes]
    speed: Range
    """Played this much faster, it counts as a new sound."""
    drift: float
    """The most that two hearings differ in speed."""
    slack: float = 0.0
    """Seconds by which a moment may move between takes of equal length."""
    family: int = 1
    """Runs of so many sounds are easily confused, and so are made to share scenes."""


class Bank:
    """Its tables have a row for each sound; `start`, `length` and `gain` have a column for each take."""

    def __init__(self, kinds: Sequence[tuple[Kind, float]]) -> None:
        """Take each kind with its share of the draws."""
        self.kinds = [(kind, share) for kind, share in kinds if kind.sounds and share]
        takes = [s[n % len(s)] for kind, _ in self.kinds for s in kind.sounds for n in range(TAKES)]
        distinct = {id(take): take for take in takes}
        starts = dict(zip(distinct, np.cumsum([1, *map(len, distinct.values())]).tolist(), strict=False))
        gains = {key: 1 / max(float(np.sqrt(np.mean(take**2))), 1e-6) for key, take in distinct.items()}
        self.samples = torch.tensor(np.concatenate([[0], *distinct.values(), [0] * 3], dtype=np.float16))
        self.start = torch.tensor([starts[id(take)] for take in takes]).view(-1, TAKES)
        self.length = torch.tensor([len(take) for take in takes]).view(-1, TAKES)
        self.gain = torch.tensor([gains[id(take)] for take in takes]).view(-1, TAKES)
        self.count = torch.tensor([len(kind.sounds) for kind, _ in self.kinds])
        self.shares = torch.tensor([float(share) for _, share in self.kinds])
        traits = torch.tensor([[*kind.speed, kind.drift, kind.slack] for kind, _ in self.kinds])
        self.slowest, self.fastest, self.drift, self.slack = traits.repeat_interleave(self.count, 0).T
        self.family = torch.tensor([kind.family for kind, _ in self.kinds]).repeat_interleave(self.count)
        self.place = torch.cat([torch.arange(len(kind.sounds)) for kind, _ in self.kinds]) % self.family

    def choose(self, rows: int, slots: int) -> Tensor:
        """Sounds at random, of one kind in each row: (row, slot)."""
        limits = self.shares.cumsum(0)
        kind = torch.searchsorted(limits[:-1], torch.rand(rows, 1) * limits[-1])
        first = (self.count.cumsum(0) - self.count)[kind]
        return first + torch.randint(2**30, (rows, slots)) % self.count[kind]

    def relatives(self, sound: Tensor, slots: int) -> Tensor:
        """Each sound (row, 1), and then the others of its family in turn: (row, slot)."""
        return sound - self.place[sound] + (self.place[sound] + torch.arange(slots)) % self.family[sound]


def interpolate(samples: Tensor, start: Tensor, position: Tensor) -> Tensor:
    """Read `samples` at fractional positions past `start`, by Catmull-Rom splines."""
    index, x = start + position.long(), position.frac()
    a, b, c, d = (samples[index + shift].float() for shift in (-1, 0, 1, 2))
    return b + 0.5 * x * (c - a + x * (2 * a - 5 * b + 4 * c - d + x * (3 * (b - c) + d - a)))


def trim(samples: Samples, floor_db: float = 30) -> Samples:
    """Drop the lead-in and tail that lie `floor_db` below the loudest 10 ms."""
    power = frame_power(samples)
    loud = np.flatnonzero(power >= power.max() * 10 ** (-floor_db / 10))
    return samples[loud[0] * HOP : (loud[-1] + 1) * HOP]


def frame_power(samples: Samples) -> Samples:
    power: Samples = np.square(np.pad(samples, (0, -len(samples) % HOP))).reshape(-1, HOP).mean(1)
    return power


def excerpts(clip: Samples, count: int, shortest: float, rng: np.random.Generator) -> Iterator[Samples]:
    """Audible stretches of a recording, which mostly begin where it swells."""
    power = frame_power(clip)
    swell = np.diff(np.sqrt(power), prepend=0).clip(min=0).astype(float) ** 2
    if swell.any():
        for frame in rng.choice(len(power), count, p=swell / swell.sum()):
            start = max(0, frame - rng.integers(2, 12)) * HOP
            length = int(np.exp(rng.uniform(np.log(shortest * RATE), np.log(LONGEST))))
            if len(excerpt := trim(clip[start : start + length])) >= 4 * HOP:
                yield excerpt / abs(excerpt).max()


def recorded_kind(clips: Sequence[Samples], shortest: float, rng: np.random.Generator) -> Kind:
    return Kind(
        [[piece] for clip in clips for piece in excerpts(clip, 8, shortest, rng)], (0.55, 1.8), drift=0.04
    )


def spoken_kind(words: Sequence[Takes]) -> Kind:
    sounds = [[trim(take) for take in word] for word in words]
    return Kind(sounds, (0.75, 1.25), drift=0.03, slack=0.06, family=FAMILY)


def melody_kind(count: int, rng: np.random.Generator) -> Kind:
    tunes = [tune for _ in range(0, count, AT_ONCE) for tune in melodies(AT_ONCE, LONGEST).cpu().numpy()]
    sounds = [[trim(tune[: rng.integers(RATE // 2, LONGEST)]) / abs(tune).max()] for tune in tunes]
    return Kind(sounds, (0.8, 1.2), drift=0.05)


def call_kind(count: int, rng: np.random.Generator) -> Kind:
    sounds = []
    for _ in range(0, count, AT_ONCE):
        samples = 2 * round(0.025 * RATE * 16 ** (rng.random() ** 1.5))
        for takes in calls(AT_ONCE, TAKES, samples).cpu().numpy():
            sounds.append(list(takes / abs(takes).max()))
    return Kind(sounds, (0.8, 1.15), drift=0.03, slack=0.005)
