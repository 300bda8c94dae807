"""The sound bank: every dry (clean, isolated) sound that scenes are mixed from, in one tensor."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from earmark.pipeline.synthesis.draw import Range
from earmark.pipeline.synthesis.takes import Takes

TAKES = 12
"""The most takes, or renditions, that are kept of one sound."""
AT_ONCE = 20
"""Sounds or rooms generated in one batch."""


@dataclass(frozen=True)
class Kind:
    """A type of source material, such as words or melodies, and how its sounds may be varied."""

    sounds: Sequence[Takes]
    speed: Range
    """The range of playback speeds. A sound at another speed is treated as another class."""
    drift: float
    """The largest relative difference in speed between two renderings of one sound."""
    slack: float = 0.0
    """Seconds by which two takes may be misaligned after they are scaled to the same length."""
    family: int = 1
    """This many consecutive sounds are easily confused, and serve as each other's hard negatives."""
    spread: Range = (0.005, 0.15)
    """The range from which an episode draws the standard deviation of log speed within a class."""
    croppable: bool = False
    """Whether the start of a sound may be used as a shorter sound."""
    ordered: bool = False
    """Whether reordering its parts makes it another class."""
    speech: bool = False
    steady: bool = False
    """Whether it is stationary, so that its events may have any duration."""
    broad: bool = False
    """Whether its takes come from different sources, so that a slightly altered copy is the same class."""


class SoundBank:
    """Its tables have a row for each sound; `start`, `length` and `gain` have a column for each take."""

    def __init__(self, kinds: Sequence[tuple[Kind, float]]) -> None:
        """kinds: each with its sampling weight."""
        self.kinds = [(kind, share) for kind, share in kinds if kind.sounds and share]
        takes = [s[n % len(s)] for kind, _ in self.kinds for s in kind.sounds for n in range(TAKES)]
        distinct = {id(take): take for take in takes}
        starts = dict(zip(distinct, np.cumsum([1, *map(len, distinct.values())]).tolist(), strict=False))
        gains = {key: 1 / max(float(np.sqrt(np.mean(take**2))), 1e-6) for key, take in distinct.items()}
        self.samples = torch.tensor(
            np.concatenate([[0], *distinct.values(), [0] * 3], dtype=np.float32)
        ).half()
        self.start = torch.tensor([starts[id(take)] for take in takes]).view(-1, TAKES)
        self.length = torch.tensor([len(take) for take in takes]).view(-1, TAKES)
        self.gain = torch.tensor([gains[id(take)] for take in takes]).view(-1, TAKES)
        self.count = torch.tensor([len(kind.sounds) for kind, _ in self.kinds])
        self.shares = torch.tensor([float(share) for _, share in self.kinds])
        traits = torch.tensor([[*kind.speed, kind.drift, kind.slack] for kind, _ in self.kinds])
        self.slowest, self.fastest, self.drift, self.slack = traits.repeat_interleave(self.count, 0).T
        self.family = torch.tensor([kind.family for kind, _ in self.kinds]).repeat_interleave(self.count)
        self.kind = torch.arange(len(self.kinds)).repeat_interleave(self.count)
        self.spread = torch.tensor([kind.spread for kind, _ in self.kinds])[self.kind]
        flags = torch.tensor(
            [[kind.croppable, kind.ordered, kind.speech, kind.steady, kind.broad] for kind, _ in self.kinds]
        )
        self.croppable, self.ordered, self.speech, self.steady, self.broad = flags[self.kind].T
        self.takes = torch.tensor([min(len(s), TAKES) for kind, _ in self.kinds for s in kind.sounds])
        """How many of a sound's takes are distinct. The later columns repeat them."""
        self.place = torch.cat([torch.arange(len(kind.sounds)) for kind, _ in self.kinds]) % self.family

    def choose(self, rows: int, slots: int) -> Tensor:
        """Sounds at random, of one kind in each row: (row, slot)."""
        limits = self.shares.cumsum(0)
        kind = torch.searchsorted(limits[:-1], torch.rand(rows, 1) * limits[-1])
        first = (self.count.cumsum(0) - self.count)[kind]
        return first + torch.randint(2**30, (rows, slots)) % self.count[kind]

    def relatives(self, sound: Tensor, slots: int) -> Tensor:
        """Each sound (row, 1), followed cyclically by the others of its family: (row, slot)."""
        return sound - self.place[sound] + (self.place[sound] + torch.arange(slots)) % self.family[sound]


def interpolate(samples: Tensor, start: Tensor, position: Tensor) -> Tensor:
    """Read `samples` at fractional positions past `start`, by Catmull-Rom splines."""
    index, x = start + position.long() - 1, position.frac()
    a, b, c, d = (samples[shift:].take(index).float() for shift in range(4))
    return b + 0.5 * x * (c - a + x * (2 * a - 5 * b + 4 * c - d + x * (3 * (b - c) + d - a)))
