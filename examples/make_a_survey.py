"""Write a small made-up survey into the working folder, on which to follow docs/survey.md.

Two recorders wake for 20 s each hour from 03:00 to 08:00 on three mornings. A wren sings mostly after
five, and an owl mostly before, at the north site alone. labels.csv marks both in two further recordings.
"""

import csv
from itertools import product
from pathlib import Path

import numpy as np

from earmark.listening.audio.encode import write

RATE, SECONDS = 16_000, 20
random = np.random.default_rng(0)


def call(species):
    """A fast high trill or a low hoot, at a pitch, pace and level of its own."""
    time = np.arange(round(RATE * random.uniform(0.45, 0.55))) / RATE
    pitch = 4200 + 900 * np.sin(2 * np.pi * 12 * time) if species == "wren" else 620 - 200 * time
    phase = 2 * np.pi * np.cumsum(pitch * random.uniform(0.97, 1.03)) / RATE
    tone = np.sin(phase) + (species == "owl") * 0.4 * np.sin(2 * phase)
    return random.uniform(0.03, 0.2) * np.hanning(len(time)) ** 0.25 * tone


def record(path, callers):
    """Gives the rows of a label table."""
    samples, rows = random.normal(0, 0.01, SECONDS * RATE), []
    for species, onset in zip(callers, random.permutation(np.arange(1, SECONDS - 1, 2)), strict=False):
        sound = call(species)
        samples[onset * RATE :][: len(sound)] += sound
        rows.append([path, onset, onset + len(sound) / RATE, species])
    write(Path(path), samples, RATE)
    return rows


with Path("labels.csv").open("x", newline="") as file:
    table = csv.writer(file)
    table.writerow(["file", "onset", "offset", "label"])
    for number in (1, 2):
        table.writerows(record(f"marked/{number}.wav", ["wren", "owl"] * 3))

for site, day, hour in product(["north", "south"], [1, 2, 3], range(3, 9)):
    wrens = random.poisson(3 if hour >= 5 else 0.2)
    owls = random.poisson(2 if hour < 5 else 0.2) * (site == "north")
    record(f"audio/{site}/2024050{day}_0{hour}0000.WAV", ["wren"] * wrens + ["owl"] * owls)
