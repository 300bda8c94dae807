"""Whether the verdict at enrolment predicts a detector's F1.

    python benchmarks/verdict.py TASKS... [--each]

Each TASKS holds families of tasks, as tasks.py describes. EARMARK_MODEL chooses the model.
"""

import sys
import time
import warnings
from pathlib import Path

import numpy as np

import earmark
from earmark.labels.scoring import score_events
from table import header, row
from tasks import enrolled

GROUPS = {"Below 0.3": (-1, 0.3 - 1e-9), "0.3 to 0.7": (0.3 - 1e-9, 0.7), "Above 0.7": (0.7, 1)}


def measured(task: Path, show: bool) -> tuple[float, "earmark.Verdict", float]:
    """F1 at the default threshold, the verdict, and the processor seconds that enrolment took with it."""
    started = time.process_time()
    detector = enrolled(task)
    verdict, seconds = detector.verdict, time.process_time() - started
    search = str(task / "search.flac")
    truth = [earmark.Event(search, e.onset, e.offset, "") for e in earmark.read_events(task / "truth.csv")]
    f1 = score_events(detector.detect(search), truth).f1
    if show:
        print(f"{task}: F1 {f1:.2f}, {seconds:.2f} s, {verdict!r}", file=sys.stderr)
    return f1, verdict, seconds


def main(folders: list[Path], show: bool) -> None:
    warnings.simplefilter("ignore", earmark.EarmarkWarning)
    results = [measured(task, show) for folder in folders for task in sorted(folder.glob("*/*/"))]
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
    main([Path(each) for each in sys.argv[1:] if each != "--each"], "--each" in sys.argv)
