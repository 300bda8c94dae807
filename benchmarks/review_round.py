"""What one round of answers on the review page gains.

    python benchmarks/review_round.py TASKS

TASKS holds families of tasks, as tasks.py describes. The truth answers for the ten events nearest the
threshold. Both detectors are then scored on the rest of the recording, so that neither gets credit for
an event that was answered.
"""

import sys
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import earmark
from earmark.labels.matching import iou, ranked_matching
from earmark.labels.scoring import score_events
from earmark.labels.write import csv_line
from table import header, row
from tasks import enrolled

ANSWERS = 10
THRESHOLD = 0.5


def one_round(task: Path) -> list[float] | None:
    """AP and F1 before, then after; None if the answers left nothing to find."""
    search = str(task / "search.flac")
    truth = [replace(event, file=search) for event in earmark.read_events(task / "truth.csv")]
    detector = enrolled(task)
    found = detector.detect(search, threshold=0)
    judged = zip(found, ranked_matching(found, truth), strict=True)
    answers = sorted(judged, key=lambda pair: abs((pair[0].score or 0) - THRESHOLD))[:ANSWERS]
    rows = [[e.file, e.onset, e.offset, "confirmed" if right else "rejected"] for e, right in answers]
    with tempfile.TemporaryDirectory() as scratch:
        review = Path(scratch, "reviewed.csv")
        review.write_text("".join(map(csv_line, [["file", "onset", "offset", "verdict"], *rows])), "utf-8")
        improved = earmark.enroll(start=detector, labels=review, check=False)

    def unanswered(events: Sequence[earmark.Event]) -> list[earmark.Event]:
        return [event for event in events if not any(iou(event, answered) for answered, _ in answers)]

    if not (left := unanswered(truth)):
        return None
    spared = [event for event in truth if event not in left]
    figures = []
    for events in (found, improved.detect(search, threshold=0)):
        scores = score_events(unanswered(events), left, spared, threshold=THRESHOLD)
        figures += [scores.average_precision or 0, scores.f1]
    return figures


def main(tasks: Path) -> None:
    warnings.simplefilter("ignore", earmark.EarmarkWarning)
    header("Family", "Tasks", "AP / F1 before", "After")
    for family in sorted(folder for folder in tasks.iterdir() if folder.is_dir()):
        if rounds := list(filter(None, map(one_round, sorted(family.iterdir())))):
            means = np.mean(rounds, axis=0).reshape(2, 2)
            row(family.name, len(rounds), *(f"{ap:.3f} / {f1:.3f}" for ap, f1 in means))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
