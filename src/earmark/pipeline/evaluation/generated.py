"""Brief calls, words and tunes for judging a detector. Training draws on none of these generators.

Each function gives a family of sounds that resemble one another: a list of takes for each. The first half of
the takes is meant for one recording, and the second half for another.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE

Wave = NDArray[np.float64]
Family = list[list[Samples]]
FamilyMaker = Callable[[int, int, Generator], Family]
"""Takes the number of sounds, and of takes of each."""

VOWELS = np.array(
    [
        (270, 2290, 3010),  # heed
        (530, 1840, 2480),  # head
        (660, 1720, 2410),  # had
        (730, 1090, 2440),  # hod
        (570, 840, 2410),  # hawed
        (300, 870, 2240),  # who'd
        (490, 1350, 1690),  # heard
    ]
)
"""The first three formants in Hz."""
CONSONANTS = np.array(
    [
        (250, 1000, 2200, 0.3, 0.0, 1000),  # m
        (250, 1600, 2600, 0.3, 0.0, 1000),  # n
        (330, 1100, 2900, 0.5, 0.0, 1000),  # l
        (300, 650, 2200, 0.5, 0.0, 1000),  # w
        (300, 1600, 2600, 0.0, 0.3, 5800),  # s
        (300, 1900, 2600, 0.0, 0.4, 3000),  # sh
        (250, 1500, 2600, 0.2, 0.2, 5500),  # z
        (300, 1000, 2200, 0.0, 0.08, 4000),  # f
    ]
)
"""Three formants, the strength of the voice and of the frication, and the frication's centre in Hz."""
BANDWIDTHS = np.array([90.0, 120.0, 170.0])
CONTROL_HOP = 80


def calls(sounds: int, takes: int, random: Generator) -> Family:
    """One animal's repertoire: sweeps of 40 to 150 ms in one register and timbre."""
    register, overtones = np.exp(random.uniform(*np.log([900, 4_000]))), int(random.integers(1, 5))

    def take(contour: Wave, seconds: float) -> Samples:
        along = np.linspace(0, 1, int(seconds * RATE * _varied(0.1, random)))
        octaves = np.interp(along, np.linspace(0, 1, len(contour)), random.normal(contour, 0.04))
        return np.asarray(_tone(register * 2**octaves, overtones) * np.sin(np.pi * along) ** 0.5, np.float32)

    shapes = [(random.normal(0, 0.25, 4), random.uniform(0.04, 0.15)) for _ in range(sounds)]
    return [[take(*shape) for _ in range(takes)] for shape in shapes]


def tunes(sounds: int, takes: int, random: Generator) -> Family:
    """The same six notes on one instrument, in another order for each tune."""
    notes = random.uniform(300, 1_000) * 2 ** (random.choice(15, 6, replace=False) / 12)
    beat, overtones, decay = random.uniform(0.1, 0.2), int(random.integers(1, 7)), random.uniform(0.5, 3)

    def take(pitches: Wave) -> Samples:
        along = np.linspace(0, 1, int(beat * RATE * _varied(0.02, random)))
        envelope = np.exp(-decay * along) * np.minimum(1, 20 * np.minimum(along, 1 - along))
        played = [_tone(np.full(len(along), pitch), overtones) * envelope for pitch in pitches]
        return np.concatenate(played).astype(np.float32)

    orders = _distinct(lambda: random.permutation(len(notes)), sounds, 3)
    return [[take(notes[order]) for _ in range(takes)] for order in orders]


def words(sounds: int, takes: int, random: Generator) -> Family:
    """Words of two syllables from a formant synthesiser, which share about half their phones.

    One speaker says the first half of the takes, and another the second.
    """
    choices = np.array([len(CONSONANTS), len(VOWELS)] * 2 + [len(CONSONANTS)])
    stem = random.integers(choices)
    spellings = _distinct(lambda: np.where(random.random(5) < 0.4, random.integers(choices), stem), sounds, 2)
    pitch, tract = random.uniform(100, 200), random.uniform(1, 1.15)
    speakers = [(pitch * _varied(0.15, random), tract * _varied(0.04, random)) for _ in range(2)]
    return [[_say(word, *speakers[2 * n // takes], random) for n in range(takes)] for word in spellings]


def _say(word: NDArray[np.int64], pitch: float, tract: float, random: Generator) -> Samples:
    """Consonants and vowels in turn. Each phone is held for its middle half, and glides to the next."""
    phones = np.array([(*VOWELS[p], 1, 0, 1_000) if at % 2 else CONSONANTS[p] for at, p in enumerate(word)])
    lengths = np.resize([0.08, 0.14], len(word)) * np.exp(random.normal(0, 0.15, len(word))) * RATE
    lengths *= _varied(0.1, random)
    held = (np.cumsum(lengths)[:, None] - lengths[:, None] * [0.75, 0.25]).ravel()
    samples = np.arange(int(lengths.sum()))
    controls = samples[::CONTROL_HOP]

    def glide(values: Wave, at: NDArray[np.int64]) -> Wave:
        return np.asarray(np.interp(at, held, values.repeat(2)))

    hertz = pitch * 2 ** np.interp(
        samples, np.linspace(0, len(samples), 3), random.normal([0.1, 0, -0.1], 0.1)
    )
    phase, voice = (2 * np.pi * np.cumsum(hertz) / RATE).astype(np.float32), np.zeros(len(samples))
    formants = tract * np.stack([glide(each * _varied(0.03, random), controls) for each in phones.T[:3]], 1)
    for harmonic in range(1, int(4_000 / pitch)):
        frequency = harmonic * hertz[controls, None]
        resonance = formants**2 / np.hypot(formants**2 - frequency**2, frequency * BANDWIDTHS)
        voice += np.interp(samples, controls, resonance.prod(1)) / harmonic * np.sin(harmonic * phase)
    sound = voice / voice.std() * glide(phones[:, 3], samples)
    bins = np.fft.rfftfreq(len(samples), 1 / RATE)
    for at in np.flatnonzero(phones[:, 4]):
        band = np.exp(-(((bins / (tract * phones[at, 5]) - 1) / 0.3) ** 2))
        hiss = np.fft.irfft(np.fft.rfft(random.standard_normal(len(samples))) * band, len(samples))
        sound += hiss / hiss.std() * glide(phones[:, 4] * (np.arange(len(word)) == at), samples)
    return np.asarray(sound * np.minimum(1, np.minimum(samples, samples[::-1]) / 300), np.float32)


def _distinct(draw: Callable[[], NDArray[np.int64]], count: int, places: int) -> list[NDArray[np.int64]]:
    """Sequences of which any two differ in at least so many places."""
    found: list[NDArray[np.int64]] = []
    while len(found) < count:
        drawn = draw()
        if all(np.count_nonzero(drawn != earlier) >= places for earlier in found):
            found.append(drawn)
    return found


def _tone(hertz: Wave, overtones: int) -> Wave:
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return np.sum([np.sin(k * phase) / k * (k * hertz < RATE / 2) for k in range(1, overtones + 1)], axis=0)


def _varied(spread: float, random: Generator) -> float:
    return float(np.exp(random.normal(0, spread)))
