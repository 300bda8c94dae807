"""What detectors that were enrolled together gain by competing.

    python benchmarks/competition.py FOLDER [SEED...]

FOLDER holds recordings, events.csv and, if only parts are labelled, regions.csv (file,start,end).
Each label is enrolled from five events in a random half of the recordings, and the other half is searched.
"""

import csv
import sys
import tempfile
import warnings
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import earmark
from earmark.listening.labels.write import Format, event_lines
from table import header, row

SHOTS = 5


def labelled_regions(folder: Path) -> dict[str, list[tuple[float, float]]]:
    if not (path := folder / "regions.csv").exists():
        return defaultdict(lambda: [(0, float("inf"))])
    regions = defaultdict(list)
    for each in csv.DictReader(path.read_text().splitlines()):
        regions[str(folder / each["file"])].append((float(each["start"]), float(each["end"])))
    return regions


def main(folder: Path, seeds: list[int]) -> None:
    warnings.simplefilter("ignore", earmark.EarmarkWarning)
    events = [replace(e, file=str(folder / e.file)) for e in earmark.read_events(folder / "events.csv")]
    files, regions = sorted({each.file for each in events}), labelled_regions(folder)
    header("Seed", "Labels", "Events", "F1 apart", "F1 competing")
    for seed in seeds:
        random, by_label = Random(seed), defaultdict(list)
        taught = set(random.sample(files, len(files) // 2))
        for event in random.sample(events, len(events)):
            if event.file in taught and len(by_label[event.label]) < SHOTS:
                by_label[event.label].append(event)
        with tempfile.TemporaryDirectory() as scratch:
            marks = [event for own in by_label.values() for event in own]
            (table := Path(scratch, "marks.csv")).write_text("".join(event_lines(marks, Format.CSV)))
            together = list(earmark.enroll_all(table, check=False).values())
        truth, figures = [e for e in events if e.file not in taught and e.label in by_label], []
        for detectors in ([replace(each, group="") for each in together], together):
            found = earmark.search(detectors, [file for file in files if file not in taught]).events
            found = [e for e in found if any(a <= (e.onset + e.offset) / 2 <= b for a, b in regions[e.file])]
            figures.append(f"{earmark.score(found, truth)['(all)'].f1:.3f}")
        row(seed, len(together), len(truth), *figures)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), list(map(int, sys.argv[2:])) or [0])
