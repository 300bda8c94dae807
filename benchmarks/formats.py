"""How far events change when a recording is saved in another way.

    python benchmarks/formats.py FOLDER...

Each cell is the share of the events, in the first minute of either version, that the other has too, with an
intersection over union above a half.
"""

import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from earmark.listening.benchmark.results import enrolled
from earmark.listening.labels.matching import maximum_matching
from earmark.listening.runtime.model import Model
from saving import save
from table import header, row
from tasks import joined, task_parser, tasks_in

RATE = 32_000
WAYS = {
    "24-bit WAV, 96 kHz stereo": (1, 0, "wav", "pcm_s24le", 96_000, "stereo"),
    "A DC offset": (1, 0.25, "wav", "pcm_s16le", RATE),
    "30 dB quieter, 16-bit": (10**-1.5, 0, "wav", "pcm_s16le", RATE),
    "MP3": (1, 0, "mp3", "libmp3lame", RATE),
    "m4a": (1, 0, "m4a", "aac", RATE),
    "Opus": (1, 0, "opus", "libopus", 48_000),
    "8-bit WAV": (1, 0, "wav", "pcm_u8", RATE),
    "8 kHz WAV": (1, 0, "wav", "pcm_s16le", 8_000),
}
"""Gain, offset and suffix, then as `save` takes them."""


def main(folder: Path) -> None:
    given, counts = task_parser(__doc__).parse_args(), defaultdict(lambda: np.zeros(2))
    for source, task in ((each, task) for each in given.folders for task in tasks_in(each, given)):
        detector, samples = enrolled(task, Model.load(), task.label), joined([task], RATE)[: 60 * RATE]
        original = detector.detect(samples, rate=RATE)
        for way, (gain, offset, suffix, *how) in WAYS.items():
            found = detector.detect(save(gain * samples + offset, RATE, folder / f"copy.{suffix}", *how))
            counts[way, source] += (
                2 * sum(maximum_matching(found, original, 0.5)),
                len(found + original),
            )
    header("Saved as", *(source.name for source in given.folders))
    for way in WAYS:
        row(way, *(f"{np.divide(*counts[way, source]):.0%}" for source in given.folders))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
