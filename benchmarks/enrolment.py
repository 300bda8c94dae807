"""How well enrolment places the sound in unmarked examples, and how often its detectors fire on backgrounds.

    python benchmarks/enrolment.py TASK... --backgrounds FOLDER

Tasks are as tasks.py describes.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np

import earmark
from earmark.audio.decode import read
from earmark.audio.find import audio_files
from earmark.audio.mel import RATE
from earmark.detection.scan import scan

TOLERANCE = 0.15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, nargs="+")
    parser.add_argument("--backgrounds", type=Path, required=True)
    given = parser.parse_args()
    warnings.simplefilter("ignore", earmark.EarmarkWarning)
    detectors, errors = [], []
    for task in given.tasks:
        truth = earmark.read_events(task / "shots.csv")
        detectors.append(earmark.enroll([task / event.file for event in truth]))
        for found, event in zip(detectors[-1].examples, truth, strict=True):
            errors.append((found.onset - event.onset, found.offset - event.offset))
    onsets, offsets = (np.abs(errors) <= TOLERANCE).mean(axis=0)
    print(f"within {TOLERANCE} s, of {len(errors)}: onsets {onsets:.3f}, offsets {offsets:.3f}")

    backgrounds = np.concatenate([read(path) for path in audio_files([given.backgrounds])])
    for name, samples in ("backgrounds", backgrounds), ("silence", np.zeros(60 * RATE, np.float32)):
        alarms, minutes = len(list(scan(detectors, samples, rate=RATE))), len(samples) / RATE / 60
        hourly = 60 * alarms / minutes / len(detectors)
        print(f"{name}, {minutes:.0f} min: {alarms} alarms, {hourly:.2f} an hour for each detector")


if __name__ == "__main__":
    main()
