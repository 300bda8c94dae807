"""A detection task is a folder, FAMILY/TASK, that holds:

shot-*.flac   the examples
shots.csv     where the sound lies in each; enrolment is told in the family `calls`, or with a file `marked`
search.flac   the recording to search
truth.csv     its events
"""

from pathlib import Path

import earmark


def enrolled(task: Path) -> "earmark.Detector":
    marks = task / "shots.csv" if task.parent.name == "calls" or (task / "marked").exists() else None
    return earmark.enroll(sorted(task.glob("shot-*.flac")), name=task.name, labels=marks, check=False)
