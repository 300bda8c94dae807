"""Everything that the detection networks' scenes are made from. Of a corpus, only training clips enter."""

from collections.abc import Sequence

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor

from earmark.audio.mel import RATE
from earmark.corpora.clips import Clips
from earmark.models.frontend import Mel
from earmark.settings import Settings
from earmark.synthesis.backgrounds import Backgrounds
from earmark.synthesis.bank import AT_ONCE, Bank, call_kind, melody_kind, recorded_kind, spoken_kind
from earmark.synthesis.rooms import reflections
from earmark.synthesis.scenes import Conditions, Performance, degrade
from earmark.synthesis.takes import Takes
from earmark.training.hardware import device

LONGEST_CLIP = 10 * RATE


class Sources(Settings):
    clips: PositiveInt = 2_000
    """The most training clips to take sounds from; they are held in memory."""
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


class Studio:
    """Lives on the training device. Make scenes under `with studio.device:`."""

    def __init__(
        self, sources: Sources, clips: Clips, words: Sequence[Takes], seed: int, shortest: float
    ) -> None:
        """Excerpts of the clips last `shortest` seconds or more, silence aside."""
        rng = np.random.default_rng(seed)
        torch.manual_seed(seed)
        recordings = [clips.read(i)[:LONGEST_CLIP] for i in rng.permutation(len(clips))[: sources.clips]]
        self.device = device()
        with self.device:
            self.bank = Bank(
                [
                    (recorded_kind(recordings, shortest, rng), sources.recorded),
                    (spoken_kind(words), sources.words),
                    (melody_kind(sources.generated, rng), sources.melodies),
                    (call_kind(2 * sources.generated, rng), sources.calls),
                ]
            )
            self.backgrounds = Backgrounds(recordings, self.bank, sources.generated)
            self.rooms = torch.cat([reflections(AT_ONCE) for _ in range(0, sources.generated, AT_ONCE)])
            self.mel = Mel()

    def record(self, show: Performance, conditions: Conditions) -> Tensor:
        """(row, sample)"""
        return degrade(show, conditions, self.rooms, self.backgrounds)
