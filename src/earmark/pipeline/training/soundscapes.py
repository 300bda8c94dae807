"""The sounds, rooms and backgrounds that training scenes are made from. Held-out data never enters."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveInt
from scipy.fft import next_fast_len
from torch import Tensor
from torch.nn import functional as F

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.clips import Clips
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.settings import Settings
from earmark.pipeline.synthesis.acoustics import Target, draw_acoustics, record
from earmark.pipeline.synthesis.backgrounds import Backgrounds
from earmark.pipeline.synthesis.bank import AT_ONCE, Kind, SoundBank
from earmark.pipeline.synthesis.draw import uniform
from earmark.pipeline.synthesis.kinds import call_kind, melody_kind, recorded_kind, spoken_kind
from earmark.pipeline.synthesis.rooms import SAMPLES as ROOM_SAMPLES
from earmark.pipeline.synthesis.rooms import reflections
from earmark.pipeline.synthesis.scenes import Conditions, DryMix
from earmark.pipeline.synthesis.takes import Takes
from earmark.pipeline.training.hardware import device

PIECE = 10 * RATE
"""Clips are cut into pieces of this many samples."""

Kinds = list[tuple[Kind, float]]
"""Each kind of sound with its weight."""


class SourceMix(Settings):
    generated: PositiveInt = 512
    """Melodies, calls, rooms and backgrounds of each sort to generate."""
    recorded: NonNegativeFloat = 3
    """The weight of the corpus's sounds among the scenes."""
    words: NonNegativeFloat = 3
    """The weight of synthesised speech, if there is any."""
    melodies: NonNegativeFloat = 2
    """The weight of generated melodies."""
    calls: NonNegativeFloat = 2
    """The weight of generated calls."""

    def kinds(
        self, recordings: Sequence[Samples], words: Sequence[Takes], shortest: float, seed: int
    ) -> Kinds:
        """Excerpts of the recordings last `shortest` seconds or more, silence aside."""
        rng = np.random.default_rng(seed)
        torch.manual_seed(seed)
        with device():
            return [
                (recorded_kind(recordings, 8, (shortest, 2.5), rng), self.recorded),
                (spoken_kind(words), self.words),
                (melody_kind(self.generated, (0.8, 3), rng), self.melodies),
                (call_kind(2 * self.generated, (0.05, 0.6), rng), self.calls),
            ]


class CorpusSourceMix(SourceMix):
    clips: PositiveInt = 2_000
    """The most training clips to take sounds from; they are held in memory."""


def pieces(selections: Iterable[Clips | None], most: int, seed: int) -> list[Samples]:
    """A random sample of the clips' consecutive ten-second pieces."""
    places = [
        (clips, clip, start)
        for clips in selections
        if clips
        for clip, length in enumerate(clips.lengths)
        for start in range(0, length, PIECE)
    ]
    chosen = (places[index] for index in np.sort(np.random.default_rng(seed).permutation(len(places))[:most]))
    read = lru_cache(maxsize=1)(lambda clips, clip: clips.read(clip))  # A clip's pieces come together.
    return [read(clips, clip)[start : start + PIECE].copy() for clips, clip, start in chosen]


class SoundscapeGenerator:
    """Holds its material on the training device. Make scenes under `with soundscapes.device:`."""

    def __init__(self, kinds: Kinds, recordings: Sequence[Samples], generated: int) -> None:
        """Makes `generated` rooms, and as many backgrounds of each sort from the recordings and kinds."""
        self.device = device()
        with self.device:
            self.bank = SoundBank(kinds)
            self.backgrounds = Backgrounds(recordings, self.bank, generated)
            self.rooms = torch.cat([reflections(AT_ONCE) for _ in range(0, generated, AT_ONCE)])
            self.mel = Mel()

    def record(self, dry_mix: DryMix, conditions: Conditions) -> Tensor:
        """(row, sample). Levels are measured over the whole spectrum."""
        rows, samples = dry_mix.dry.shape
        padded = F.pad(
            dry_mix.dry, (0, 2 * next_fast_len((samples + ROOM_SAMPLES) // 2, real=True) - samples)
        )
        target = Target(*(torch.full((rows, 1), value) for value in (2.0 * RATE, 10.0, torch.inf)))
        noise = self.backgrounds.draw(*padded.shape)
        acoustics = draw_acoustics(target, [conditions.direct_db], conditions.dry, noise, self.rooms)
        return record(padded[None], acoustics, target, uniform(*conditions.snr_db, rows, 1))[:, :samples]
