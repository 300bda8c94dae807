"""Validation tasks for a served model. They depend on the corpus alone, so every model meets the same."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from earmark.audio.decode import Samples
from earmark.audio.mel import RATE
from earmark.corpora.corpus import Corpus
from earmark.labels.event import Event

WAYS, QUERIES = 5, 5
SHOTS, REPEATS = 3, 4
FEWEST_CLIPS, MOST_CLIPS = SHOTS + REPEATS, 40
LONGEST_EVENT, SHORTEST_EVENT, PAUSE = 2 * RATE, RATE // 10, RATE
SNR_DB = 10.0
LABEL = "target"


@dataclass(frozen=True)
class DetectionTask:
    examples: list[Samples]
    marks: list[Event]
    """Where the sound is in each example."""
    recording: Samples
    truth: list[Event]


class Validation:
    """A seeded sample of each validation class's clips, leaving out those that carry two such classes."""

    def __init__(self, corpus: Corpus) -> None:
        self.clips, self.backgrounds = corpus.clips("validation"), corpus.extra("backgrounds")
        random, alone = np.random.default_rng(0), self.clips.membership.sum(axis=1) == 1
        members = [self.clips.members(label) for label in range(len(self.clips.classes))]
        drawn = [random.permutation(clips[alone[clips]])[:MOST_CLIPS] for clips in members]
        self.classes = [clips for clips in drawn if len(clips) >= FEWEST_CLIPS]
        self.ways = min(WAYS, len(self.classes))
        self.usable = self.ways >= 2

    def episodes(self, count: int) -> Iterator[NDArray[np.int64]]:
        """Clips, (way, 1 + query): the example of each class, then its queries."""
        random = np.random.default_rng(1)
        for _ in range(count):
            ways = random.choice(len(self.classes), self.ways, replace=False)
            yield np.array([random.choice(self.classes[way], 1 + QUERIES, replace=False) for way in ways])

    def detection_task(self, number: int) -> DetectionTask:
        """Four events among four of other classes.

        Even tasks seek one recording's sound again, as with a doorbell; odd ones seek others of its class.
        """
        random = np.random.default_rng([2, number])
        target = number // 2 % len(self.classes)
        own = random.choice(self.classes[target], SHOTS + REPEATS, replace=False)
        sounds = [
            loudest_part(self.clips.read(clip)) for clip in (own if number % 2 else own[[0] * len(own)])
        ]
        others = np.concatenate(self.classes[:target] + self.classes[target + 1 :])
        distractors = [loudest_part(self.clips.read(clip)) for clip in random.choice(others, REPEATS)]

        examples = [self._scene([sound], random) for sound in sounds[:SHOTS]]
        heard, order = sounds[SHOTS:] + distractors, random.permutation(2 * REPEATS)
        recording, events = self._scene([heard[place] for place in order], random)
        return DetectionTask(
            [samples for samples, _ in examples],
            [mark for _, (mark,) in examples],
            recording,
            [event for event, place in zip(events, order, strict=True) if place < REPEATS],
        )

    def _scene(self, sounds: list[Samples], random: np.random.Generator) -> tuple[Samples, list[Event]]:
        """The sounds one after another, over a background, or over white noise if the corpus has none."""
        pauses = random.integers(PAUSE // 2, PAUSE, len(sounds))
        length = int(pauses.sum()) + sum(map(len, sounds)) + PAUSE // 2
        if self.backgrounds is None:
            noise = random.standard_normal(length, np.float32)
        else:
            noise = self.backgrounds.stretch(length, random)
        scene, events, end = _at_level(noise, -30 - SNR_DB), [], 0
        for pause, sound in zip(pauses.tolist(), sounds, strict=True):
            start, end = end + pause, end + pause + len(sound)
            scene[start:end] += _at_level(sound, -30)
            events.append(Event("", start / RATE, end / RATE, LABEL))
        return scene, events


def loudest_part(clip: Samples) -> Samples:
    """The loudest two seconds, less the ends that are over 25 dB below their peak."""
    width = min(LONGEST_EVENT, len(clip))
    energy = np.cumsum(np.r_[0, clip.astype(np.float64) ** 2])
    start = int(np.argmax(energy[width:] - energy[:-width]))
    part = clip[start : start + width]
    power = uniform_filter1d(part.astype(np.float64) ** 2, RATE // 100)
    first, last = np.flatnonzero(power >= power.max() * 10**-2.5)[[0, -1]]
    return part[max(0, min(first, width - SHORTEST_EVENT)) : max(last + 1, first + SHORTEST_EVENT)]


def _at_level(samples: Samples, decibels: float) -> Samples:
    return samples * np.float32(10 ** (decibels / 20) / max(np.sqrt(np.mean(samples**2)), 1e-9))
