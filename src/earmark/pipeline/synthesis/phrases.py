"""Sounds of several notes: songs with a fixed order, and series of one note whose length varies."""

from collections.abc import Sequence

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.pipeline.synthesis.takes import Takes


def phrase(notes: Sequence[Takes], takes: int, rng: np.random.Generator) -> Takes:
    """Takes of one phrase. With a single note, each take repeats it a different number of times."""
    count = round(np.exp(rng.uniform(np.log(2), np.log(20 if len(notes) == 1 else 8))))
    order = rng.integers(len(notes), size=3 * count)
    gaps = len(notes[0][0]) * np.exp(rng.uniform(-3, 0.7) + rng.normal(0, 0.5, len(notes)))
    variation, swell = np.exp(rng.uniform(-3.5, -0.7)), rng.normal(0, 0.7)

    def take() -> Samples:
        length = count * np.exp(rng.normal(0, variation * (1.2 if len(notes) == 1 else 0.2)))
        played, pieces = order[: max(2, round(length))].tolist(), []
        for note, gain in zip(played, np.exp(np.linspace(0, swell, len(played))), strict=True):
            gap = int(gaps[note] * np.exp(rng.normal(0, variation / 2)))
            pieces += [notes[note][int(rng.integers(len(notes[note])))] * gain, np.zeros(gap)]
        samples = np.concatenate(pieces[:-1], dtype=np.float32)
        return samples / abs(samples).max()

    return [take() for _ in range(takes)]
