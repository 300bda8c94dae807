"""Labelled recordings mixed from clips or generated sounds, for corpora that have no timed events."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d
from scipy.signal import oaconvolve

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE
from earmark.listening.benchmark.tasks import LabelledRecording
from earmark.listening.labels.event import Event
from earmark.pipeline.corpora.corpus import Clips
from earmark.pipeline.evaluation.generated import Family

FEWEST_CLIPS, MOST_CLIPS = 7, 40
"""Of a class."""
LONGEST_EVENT, SHORTEST_EVENT = 2 * RATE, RATE // 10
PAUSE = RATE // 4, 3 * RATE // 4
LEVEL_DB, LEVEL_SPREAD_DB = -30.0, 3.0
SNR_DB, DIRECT_DB = (5.0, 20.0), (5.0, 20.0)
"""Drawn for each recording. The second is the direct sound's level above the reverberation."""


class ClassSample:
    """A seeded sample of each class's clips, leaving out those that carry two of the classes."""

    def __init__(self, clips: Clips, among: Collection[str] | None = None) -> None:
        random, alone = np.random.default_rng(0), clips.membership.sum(axis=1) == 1
        members = {
            name: clips.members(label)
            for label, name in enumerate(clips.classes)
            if among is None or name in among
        }
        drawn = {name: random.permutation(own[alone[own]])[:MOST_CLIPS] for name, own in members.items()}
        self.clips = clips
        self.members: dict[str, NDArray[np.int64]] = {
            name: own for name, own in drawn.items() if len(own) >= FEWEST_CLIPS
        }
        self.usable = len(self.members) >= 2

    def family(self, sounds: int, takes: int, random: Generator) -> Family:
        """As `generated` gives one, or with fewer sounds. No clip is in both halves of the takes."""
        classes, half = list(self.members.values()), takes // 2
        family = []
        for chosen in random.permutation(len(classes))[:sounds]:
            own = random.permutation(classes[chosen])
            clips = [*own[:half], *np.resize(own[half:], takes - half)]
            family.append([loudest_part(self.clips.read(clip)) for clip in clips])
        return family


def soundscape(
    sounds: Mapping[str, Sequence[Samples]], backgrounds: Clips | None, random: Generator
) -> LabelledRecording:
    """Every take once, in a drawn order, in one room, over a background or else over white noise."""
    takes = [(label, take) for label, own in sounds.items() for take in own]
    pauses = random.integers(*PAUSE, len(takes)).tolist()
    dry = np.zeros(sum(pauses) + sum(len(take) for _, take in takes) + PAUSE[1], np.float32)
    events, end = [], 0
    for pause, place in zip(pauses, random.permutation(len(takes)), strict=True):
        label, take = takes[place]
        start, end = end + pause, end + pause + len(take)
        dry[start:end] = _at_level(take, LEVEL_DB + random.uniform(-LEVEL_SPREAD_DB, LEVEL_SPREAD_DB))
        events.append(Event("", start / RATE, end / RATE, label))
    noise = (
        backgrounds.stretch(len(dry), random) if backgrounds else random.standard_normal(len(dry), np.float32)
    )
    audio = oaconvolve(dry, _room(random))[: len(dry)] + _at_level(noise, LEVEL_DB - random.uniform(*SNR_DB))
    return LabelledRecording(audio, RATE, len(audio) / RATE, events)


def loudest_part(clip: Samples) -> Samples:
    """The loudest two seconds, less the ends that are over 25 dB below their peak."""
    width = min(LONGEST_EVENT, len(clip))
    energy = np.cumsum(np.r_[0, clip.astype(np.float64) ** 2])
    start = int(np.argmax(energy[width:] - energy[:-width]))
    part = clip[start : start + width]
    power = uniform_filter1d(part.astype(np.float64) ** 2, RATE // 100)
    first, last = np.flatnonzero(power >= power.max() * 10**-2.5)[[0, -1]]
    return part[max(0, min(first, width - SHORTEST_EVENT)) : max(last + 1, first + SHORTEST_EVENT)]


def _room(random: Generator) -> Samples:
    """An impulse response whose tail falls 60 dB in 0.15 to 0.5 s."""
    length = int(random.uniform(0.15, 0.5) * RATE)
    response = random.standard_normal(length) * np.geomspace(1, 1e-3, length)
    response *= 10 ** (-random.uniform(*DIRECT_DB) / 20) / np.linalg.norm(response)
    response[0] = 1
    return response.astype(np.float32)


def _at_level(samples: Samples, decibels: float) -> Samples:
    return samples * np.float32(10 ** (decibels / 20) / max(np.sqrt(np.mean(samples**2)), 1e-9))
