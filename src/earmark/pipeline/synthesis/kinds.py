"""Builds each kind of source material for the sound bank: recorded, spoken and generated."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import HOP, RATE
from earmark.pipeline.synthesis.bank import AT_ONCE, Kind
from earmark.pipeline.synthesis.calls import calls
from earmark.pipeline.synthesis.draw import Range
from earmark.pipeline.synthesis.drones import drones
from earmark.pipeline.synthesis.levels import frame_power, trim
from earmark.pipeline.synthesis.melodies import melodies
from earmark.pipeline.synthesis.phrases import phrase
from earmark.pipeline.synthesis.takes import Takes
from earmark.pipeline.synthesis.words import FAMILY

CALL_TAKES, PHRASE_TAKES = 8, 4


def excerpts(clip: Samples, count: int, seconds: Range, rng: np.random.Generator) -> Iterator[Samples]:
    """Trimmed excerpts of a recording. Each starts just before a frame drawn by its onset strength."""
    swell = np.diff(np.sqrt(frame_power(clip)), prepend=0).clip(min=0).astype(float) ** 2
    if swell.any():
        for frame in rng.choice(len(swell), count, p=swell / swell.sum()):
            start = max(0, frame - rng.integers(2, 12)) * HOP
            if len(excerpt := trim(clip[start : start + _samples(seconds, rng)])) >= 4 * HOP:
                yield excerpt / abs(excerpt).max()


def recorded_kind(clips: Sequence[Samples], count: int, seconds: Range, rng: np.random.Generator) -> Kind:
    sounds = [[piece] for clip in clips for piece in excerpts(clip, count, seconds, rng)]
    return Kind(sounds, (0.55, 1.8), drift=0.04, spread=(0.003, 0.08))


def event_kind(groups: Sequence[Takes], croppable: bool) -> Kind:
    """Real events, in groups that are taken to be of one class."""
    return Kind(groups, (0.45, 2.5), drift=0.04, spread=(0.01, 0.2), croppable=croppable, broad=not croppable)


def category_kind(groups: Sequence[Takes]) -> Kind:
    """Whole real events from many recordings, near their own speed: any bell, or any splash."""
    return Kind(groups, (0.8, 1.25), drift=0.04, spread=(0.01, 0.08), broad=True)


def running_speech_kind(clips: Sequence[Samples], seconds: Range, rng: np.random.Generator) -> Kind:
    sounds = [[piece] for clip in clips for piece in excerpts(clip, 1 + len(clip) // RATE, seconds, rng)]
    return Kind(sounds, (0.72, 1.25), drift=0.04, spread=(0.02, 0.1), ordered=True, speech=True)


def spoken_kind(words: Sequence[Takes], spread: Range = (0.02, 0.06)) -> Kind:
    sounds = [[trim(take) for take in word] for word in words]
    return Kind(sounds, (0.78, 1.22), 0.03, slack=0.06, family=FAMILY, spread=spread, speech=True)


def any_speaker_kind(words: Sequence[Takes], labels: Sequence[int], rng: np.random.Generator) -> Kind:
    """Each word as one class, with the takes of all its speakers interleaved."""
    speakers = defaultdict(list)
    for label, takes in zip(labels, words, strict=True):
        speakers[label].append(takes)
    sounds = []
    for _, said in sorted(speakers.items()):
        if len(said) > 1:
            turns = rng.permutation(len(said))
            sounds.append([said[who][take] for take in range(len(said[0])) for who in turns])
    return spoken_kind(sounds, spread=(0.07, 0.15))


def melody_kind(count: int, seconds: Range, rng: np.random.Generator) -> Kind:
    """A family is cut from one long melody, so it has one instrument, tempo and key. Some repeat."""
    sounds = []
    for _ in range(0, count, AT_ONCE):
        samples = _samples(seconds, rng) // 2 * 2
        for tune in melodies(AT_ONCE // FAMILY, FAMILY * samples).view(-1, samples).cpu().numpy():
            repeats = rng.choice([1, 1, 1, 1, 2, 3, 4, 6])
            motif = tune[: rng.integers(samples // 2, samples) // repeats]
            sounds.append([trim(np.tile(motif, repeats)) / (abs(tune).max() + 1e-9)])
    return Kind(sounds, (0.8, 1.2), 0.05, family=FAMILY, spread=(0.003, 0.03), croppable=True, ordered=True)


def drone_kind(count: int, seconds: Range, rng: np.random.Generator) -> Kind:
    batches = (
        drones(AT_ONCE, 2 * (_samples(seconds, rng) // 2)).cpu().numpy() for _ in range(0, count, AT_ONCE)
    )
    sounds = [[drone / abs(drone).max()] for batch in batches for drone in batch]
    return Kind(sounds, (0.8, 1.25), drift=0.03, spread=(0.005, 0.08), croppable=True, steady=True)


def call_kind(count: int, seconds: Range, rng: np.random.Generator) -> Kind:
    sounds = []
    for _ in range(0, count, AT_ONCE):
        audio, lengths = (
            each.cpu().numpy() for each in calls(AT_ONCE, CALL_TAKES, 2 * _samples(seconds, rng))
        )
        for takes, ends in zip(audio / abs(audio).max(axis=(1, 2), keepdims=True), lengths, strict=True):
            sounds.append([take[:end] for take, end in zip(takes, ends, strict=True)])
    return Kind(sounds, (0.7, 1.25), drift=0.03, slack=0.02, family=FAMILY, spread=(0.005, 0.12))


def phrase_kind(count: int, notes: Sequence[Takes], rng: np.random.Generator) -> Kind:
    """Phrases of notes that are adjacent in `notes`, and so come from one animal or one object."""
    brief = [note for note in notes if HOP < len(note[0]) < RATE // 4]
    firsts = rng.integers(len(brief), size=count).tolist() if brief else []
    sounds = [phrase(brief[first : first + rng.choice([1, 1, 2, 4])], PHRASE_TAKES, rng) for first in firsts]
    return Kind(sounds, (0.7, 1.3), drift=0.03, spread=(0.005, 0.1))


def _samples(seconds: Range, rng: np.random.Generator) -> int:
    return int(RATE * np.exp(rng.uniform(*np.log(seconds))))
