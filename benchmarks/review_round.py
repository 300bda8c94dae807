"""What one round of answers on the review page gains.

    python benchmarks/review_round.py FOLDER...

The truth answers for the ten events nearest the threshold. Both detectors are then scored on the rest of the
recordings, so that neither gets credit for an event that was answered.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import earmark
from earmark.listening.benchmark.results import LOWEST_SCORE, THRESHOLD, enrolled, score_task
from earmark.listening.benchmark.tasks import DetectionTask, Excerpt, labelled
from earmark.listening.labels.matching import iou, ranked_matching
from earmark.listening.labels.write import csv_line
from earmark.listening.runtime.model import Model
from table import header, row
from tasks import task_parser, tasks_in

ANSWERS = 10


def one_round(task: DetectionTask, scratch: Path) -> list[float] | None:
    """AP and F1 before, then after; None if the answers left nothing to find."""

    def detections(detector) -> list[list[earmark.Event]]:
        return [detector.detect(recording.audio, threshold=LOWEST_SCORE) for recording in task.search]

    detector = enrolled(task, Model.load(), task.label)
    before, judged = detections(detector), []
    for recording, events in zip(task.search, before, strict=True):
        found, truth = task.searched(recording, events), labelled(recording.events, task.label)
        judged += [(recording, *pair) for pair in zip(found, ranked_matching(found, truth), strict=True)]
    answers = sorted(judged, key=lambda answer: abs(answer[1].score - THRESHOLD))[:ANSWERS]
    if not answers:
        return None
    rows = [[e.file, e.onset, e.offset, "confirmed" if right else "rejected"] for _, e, right in answers]
    review = scratch / "reviewed.csv"
    review.write_text("".join(map(csv_line, [["file", "onset", "offset", "verdict"], *rows])), "utf-8")
    detector.save(scratch / "before.earmark")
    after = detections(earmark.enroll(start=scratch / "before.earmark", labels=review, check=False))

    answered = [
        Excerpt(recording, each.onset, each.offset, [])
        for recording, event, _ in answers
        for each in [event, *labelled(recording.events, task.label)]
        if iou(each, event)
    ]
    results = [
        score_task(replace(task, support=[*task.support, *answered]), each) for each in (before, after)
    ]
    return [figure for result in results for figure in (result.ap, result.f1)] if results[0].events else None


def main(scratch: Path) -> None:
    given = task_parser(__doc__).parse_args()
    header("Recordings", "Tasks", "AP / F1 before", "After")
    for folder in given.folders:
        if rounds := list(
            filter(None, (one_round(task, scratch) for task in tasks_in(folder.resolve(), given)))
        ):
            means = np.mean(rounds, axis=0).reshape(2, 2)
            row(folder.name, len(rounds), *(f"{ap:.3f} / {f1:.3f}" for ap, f1 in means))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
