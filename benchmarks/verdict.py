"""Whether the verdict at enrolment predicts a detector's F1.

    python benchmarks/verdict.py FOLDER... [--each]

EARMARK_MODEL chooses the model.
"""

import sys
import time

import numpy as np

import earmark
from earmark.listening.benchmark.results import enrolled, score_task
from earmark.listening.benchmark.tasks import DetectionTask
from earmark.listening.runtime.model import Model
from table import header, row
from tasks import task_parser, tasks_in

GROUPS = {"Below 0.3": (-1, 0.3 - 1e-9), "0.3 to 0.7": (0.3 - 1e-9, 0.7), "Above 0.7": (0.7, 1)}


def measured(task: DetectionTask, show: bool) -> tuple[float, "earmark.Verdict", float]:
    """F1 at the default threshold, the verdict, and the processor seconds that enrolment took with it."""
    started = time.process_time()
    detector = enrolled(task, Model.load(), task.label)
    verdict, seconds = detector.verdict, time.process_time() - started
    f1 = score_task(task, [detector.detect(recording.audio) for recording in task.search]).f1
    if show:
        print(f"{task.label}: F1 {f1:.2f}, {seconds:.2f} s, {verdict!r}", file=sys.stderr)
    return f1, verdict, seconds


def main() -> None:
    parser = task_parser(__doc__)
    parser.add_argument("--each", action="store_true", help="also print each task's figures")
    given = parser.parse_args()
    results = [measured(task, given.each) for folder in given.folders for task in tasks_in(folder, given)]
    header("F1", "Detectors", "Weak", "Promising", "Unknown")
    for name, (low, high) in GROUPS.items():
        own = [verdict for f1, verdict, _ in results if low < f1 <= high]
        weak, unknown = sum(each.weak for each in own), sum(each.expected_f1 is None for each in own)
        row(name, len(own), weak, len(own) - weak - unknown, unknown)
    if len(pairs := [(f1, each.expected_f1) for f1, each, _ in results if each.expected_f1 is not None]) > 2:
        print(
            f"\nThe expected F1 and the true one correlate at {np.corrcoef(np.transpose(pairs))[0, 1]:.2f}."
        )
    seconds = [each for *_, each in results]
    print(f"\nEnrolment took {np.median(seconds):.2f} s of processor time, and at most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main()
