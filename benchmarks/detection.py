"""The README's accuracy figures: event AP / F1 on real recordings, beside spectrogram cross-correlation.

    python benchmarks/detection.py SETS [--model FOLDER] [--seeds 0 1 2]

SETS has a folder of labelled recordings for each row of field_sets.csv, which says where they come from.
The baseline meets the same tasks, and gets each set's best threshold in hindsight.
"""

import argparse
import csv
import warnings
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from correlation import correlate
from earmark.errors import EarmarkWarning
from earmark.listening.benchmark.folder import folder_tasks
from earmark.listening.benchmark.results import TaskResult, run_tasks, score_task
from earmark.listening.benchmark.tasks import DetectionTask
from earmark.listening.runtime.model import Model
from table import header, row

TASKS = 3
"""The fewest for each set and seed, shared evenly among its labels."""
THRESHOLDS = np.linspace(0.05, 0.95, 37)


def tasks_of(folder: Path, about: dict[str, str], shots: int, seeds: Sequence[int]) -> list[DetectionTask]:
    labels, marked = about["labels"].split(), about["examples"] == "marked"
    count = -(-TASKS // len(labels))
    drawn = (
        folder_tasks(folder, shots=shots, marked=marked, count=count, seed=seed, labels=labels)
        for seed in seeds
    )
    return [task for by_label in drawn for tasks in by_label.values() for task in tasks]


def means(results: Sequence[TaskResult]) -> tuple[float, float]:
    return fmean(each.ap for each in results), fmean(each.f1 for each in results)


def baseline(tasks: Sequence[DetectionTask]) -> tuple[float, float]:
    found = [correlate(task) for task in tasks]

    def above(threshold: float) -> tuple[float, float]:
        kept = [[[e for e in events if e.score >= threshold] for events in each] for each in found]
        return means([score_task(task, each, threshold) for task, each in zip(tasks, kept, strict=True)])

    return above(0)[0], max(above(threshold)[1] for threshold in THRESHOLDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("--model", help="a served model's folder; by default the one in the package")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    given = parser.parse_args()
    warnings.simplefilter("ignore", EarmarkWarning)
    with Path(__file__).with_name("field_sets.csv").open(encoding="utf-8", newline="") as file:
        sets = {about["set"]: about for about in csv.DictReader(file)}
    if not (present := [name for name in sets if (given.sets / name).is_dir()]):
        parser.error(f"{given.sets} has none of the folders {', '.join(sets)}")
    model, figures = Model.load(given.model), []
    header("Set", "Tasks", "5 examples", "1 example", "Correlation, 5 examples")
    for name in present:
        five, one = (tasks_of(given.sets / name, sets[name], shots, given.seeds) for shots in (5, 1))
        figures.append([means(run_tasks(five, model)), means(run_tasks(one, model)), baseline(five)])
        row(name, len(five), *(f"{ap:.2f} / {f1:.2f}" for ap, f1 in figures[-1]))
    overall = (f"{ap:.3f} / {f1:.3f}" for ap, f1 in np.mean(figures, axis=0))
    row(f"Mean of {len(present)} of the {len(sets)} sets", "", *overall)


if __name__ == "__main__":
    main()
