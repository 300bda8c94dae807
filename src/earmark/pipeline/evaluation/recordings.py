"""Recordings of acoustic sequences, simulated near to and far from the microphone."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.synthesis.draw import Range, amplitude, uniform, unit_power
from earmark.pipeline.synthesis.filters import coloured_noise
from earmark.pipeline.synthesis.rooms import SAMPLES, reflections, responses, reverberate

NEAR = {"direct_db": (6.0, 18.0), "snr_db": (12.0, 24.0)}
FAR = {"direct_db": (-10.0, 0.0), "snr_db": (0.0, 12.0)}
MARGIN = RATE
"""The mean length of background before a sequence, and after it."""
DIRECT = RATE // 400
"""Samples after a measured response's peak that still count as the direct sound."""


class Recorder:
    """Uses the corpus's measured rooms and backgrounds where it has them, and synthetic ones otherwise."""

    def __init__(self, corpus: Corpus) -> None:
        self.rooms, self.backgrounds = corpus.extra("rooms"), corpus.extra("backgrounds")

    def record(self, sound: Tensor, takes: int, direct_db: Range, snr_db: Range) -> Tensor:
        """Each take has its own room, background and onset: (take, sample)."""
        leads = torch.randint(MARGIN // 2, 3 * MARGIN // 2, (takes,)).tolist()
        dry = torch.stack([F.pad(sound, (lead, 2 * MARGIN - lead)) for lead in leads])
        tails = torch.stack([_tail(self.rooms) for _ in leads]) if self.rooms else reflections(takes)
        wet = unit_power(reverberate(dry, responses(tails, direct_db))) * (dry.shape[1] / len(sound)) ** 0.5
        if self.backgrounds:
            random = np.random.default_rng(leads)
            noise = torch.from_numpy(
                np.stack([self.backgrounds.stretch(dry.shape[1], random) for _ in leads])
            )
        else:
            noise = coloured_noise(*dry.shape)
        return 0.05 * (wet + unit_power(noise) * amplitude(-uniform(*snr_db, takes, 1)))


def _tail(rooms: Clips) -> Tensor:
    response = torch.from_numpy(rooms.read(int(torch.randint(len(rooms), ()))))
    tail = response[int(response.abs().argmax()) :][:SAMPLES]
    tail[:DIRECT] = 0
    return F.normalize(F.pad(tail, (0, SAMPLES - len(tail))), dim=0)
