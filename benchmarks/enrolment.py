"""How well enrolment places the sound in unmarked examples, and how often its detectors fire on backgrounds.

python benchmarks/enrolment.py FOLDER... --backgrounds FOLDER
"""

from pathlib import Path

import numpy as np

from earmark.listening.audio.decode import read
from earmark.listening.audio.find import audio_files
from earmark.listening.audio.mel import RATE
from earmark.listening.benchmark.results import enrolled
from earmark.listening.detection.scan import scan
from earmark.listening.runtime.model import Model
from tasks import task_parser, tasks_in

TOLERANCE = 0.15


def main() -> None:
    parser = task_parser(__doc__)
    parser.set_defaults(unmarked=True)
    parser.add_argument("--backgrounds", type=Path, required=True)
    given = parser.parse_args()
    detectors, errors = [], []
    for task in (task for folder in given.folders for task in tasks_in(folder, given)):
        detectors.append(enrolled(task, Model.load(), task.label))
        for found, excerpt in zip(detectors[-1].examples, task.support, strict=True):
            (event,) = excerpt.examples
            errors.append(
                np.subtract((found.onset, found.offset), (event.onset, event.offset)) + excerpt.start
            )
    onsets, offsets = (np.abs(errors) <= TOLERANCE).mean(axis=0)
    print(f"within {TOLERANCE} s, of {len(errors)}: onsets {onsets:.3f}, offsets {offsets:.3f}")

    backgrounds = np.concatenate([read(path) for path in audio_files([given.backgrounds])])
    for name, samples in ("backgrounds", backgrounds), ("silence", np.zeros(60 * RATE, np.float32)):
        alarms, minutes = len(list(scan(detectors, samples, rate=RATE))), len(samples) / RATE / 60
        hourly = 60 * alarms / minutes / len(detectors)
        print(f"{name}, {minutes:.0f} min: {alarms} alarms, {hourly:.2f} an hour for each detector")


if __name__ == "__main__":
    main()
