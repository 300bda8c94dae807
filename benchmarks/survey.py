"""Time the survey's commands on a small input and on 10,000 files or a million events."""

import os
import runpy
import shutil
import tempfile
from contextlib import chdir
from datetime import datetime, timedelta
from pathlib import Path

from earmark.listening.audio.decode import RATE, read
from earmark.listening.audio.encode import write
from table import header, row
from timing import EARMARK, process

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/make_a_survey.py"


def timed(name, line):
    seconds, megabytes = process(*EARMARK, *line.split(), repeats=1, elapsed=False)
    row(name, f"{seconds:.1f}", f"{megabytes:.0f}")


def survey(files, events):
    """Recordings of a second at five sites, and made-up detections in them."""
    first = datetime(2024, 5, 1)
    paths = [
        Path(f"{files}/site{number % 5}/{first + timedelta(hours=number // 5):%Y%m%d_%H%M%S}.wav")
        for number in range(files)
    ]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.link("second.wav", path)
    timed(f"`detect`, 2 detectors, {files:,} files of 1 s", f"detect detectors {files} -o found.csv")
    with Path("found.csv").open("w") as table:
        table.write("file,onset,offset,label,score\n")
        for number in range(events):
            onset = 0.5 * number / events
            table.write(f"{paths[number % files]},{onset:.4f},{onset + 0.4:.4f},wren,0.{50 + number % 49}\n")
    timed(f"`summarize --by site,hour`, {events:,} events", "summarize found.csv --by site,hour")
    timed(f"`summarize -o FILE.html`, {events:,} events", "summarize found.csv -o activity.html")
    timed(f"`review --sample 100`, {events:,} events", "review found.csv --sample 100")
    with Path("reviewed.csv").open("w") as table:
        table.write("file,onset,offset,label,score,verdict\n")
        for number in range(events):
            verdict = "confirmed" if number % 49 > 5 else "rejected"
            table.write(f"{paths[0]},{number},{number + 0.4},wren,0.{50 + number % 49},{verdict}\n")
    shutil.copy("detectors/wren.earmark", ".")
    timed(f"`calibrate`, {events:,} answers", "calibrate wren.earmark --labels reviewed.csv")


def main():
    header("Command", "Processor seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        runpy.run_path(str(EXAMPLE))
        write(Path("second.wav"), read("marked/1.wav")[:RATE], RATE)
        timed("`enroll`, 2 labels of 6 marks", "enroll --labels labels.csv -o detectors/")
        for files, events in ((10, 100), (1_000, 100_000), (10_000, 1_000_000)):
            survey(files, events)


if __name__ == "__main__":
    main()
