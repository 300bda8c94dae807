"""Time the listener's verbs through the command line, Python and the served model, on small and large inputs.

    python benchmarks/interfaces.py FOLDER CLASSES [--server URL]

FOLDER holds labelled recordings. CLASSES has a subfolder of clips for each class.
URL is where `mlflow models serve` listens. A request to detect carries its examples, so it enrols as well.
"""

import argparse
import base64
import json
import shutil
import tempfile
import warnings
from functools import partial
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np

import earmark
from earmark.listening.audio.encode import write
from earmark.listening.audio.find import audio_files
from earmark.listening.audio.mel import RATE
from earmark.listening.benchmark.folder import folder_tasks
from earmark.listening.benchmark.results import support_files
from earmark.listening.labels.write import Format, event_lines
from table import header, row
from tasks import joined
from timing import EARMARK, call, process

SHOTS = 3


def ask(server: str, task: str, labelled: list[tuple[Path, str | None]]) -> None:
    rows = [
        {"audio": base64.b64encode(path.read_bytes()).decode(), "label": label} for path, label in labelled
    ]
    body = json.dumps({"dataframe_records": rows, "params": {"task": task}}).encode()
    urlopen(Request(f"{server}/invocations", body, {"Content-Type": "application/json"})).read()


def main(folder: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("classes", type=Path)
    parser.add_argument("--server", metavar="URL")
    given = parser.parse_args()
    warnings.simplefilter("ignore", earmark.EarmarkWarning)

    def show(name: str, words: list, python=None, request=None) -> None:
        served = partial(ask, given.server, *request) if given.server and request else None
        others = (f"{call(each, 2):.2f}" if each else "" for each in (python, served))
        row(name, f"{process(*EARMARK, *words, repeats=2)[0]:.2f}", *others)

    header("Seconds to", "Command", "Python", "Served")
    show("`--help`", ["--help"])
    (task,), *_ = folder_tasks(given.recordings, shots=SHOTS, marked=False, count=1).values()
    with support_files(task.support) as files:
        shots = [Path(shutil.copy(file, folder)) for file in files]
    saved, samples = folder / "a.earmark", joined([task], RATE)
    many = [shutil.copy(shots[number % len(shots)], folder / f"copy-{number}.wav") for number in range(100)]
    for examples in (many, shots):
        show(
            f"`enroll` {len(examples)} examples",
            ["enroll", *examples, "-o", saved],
            partial(earmark.enroll, examples),
        )

    detector, found = earmark.Detector.load(saved), folder / "found.csv"
    for seconds in (10, 1_800):
        write(path := folder / "search.flac", np.resize(samples, seconds * RATE), RATE)
        request = "detect", [*((shot, "sound") for shot in shots), (path, None)]
        show(f"`detect` in {seconds:,} s", ["detect", saved, path], partial(detector.detect, path), request)

    for count in (20, 5_000):
        onsets = np.linspace(0, 1_790, count).tolist()
        events = [earmark.Event(str(path), onset, onset + 0.3, "sound", 0.7) for onset in onsets]
        found.write_text("".join(event_lines(events, Format.CSV, [str(path)])))
        (truth := found.with_name("truth.csv")).write_text(found.read_text())
        show(f"`score` {count:,} events", ["score", found, truth], partial(earmark.score, found, truth))
        show(f"`review` {count:,} events", ["review", found])

    known, clips = [], audio_files([given.classes])
    for own in sorted(path for path in given.classes.iterdir() if path.is_dir()):
        (into := folder / "examples" / own.name).mkdir(parents=True)
        known += [(Path(shutil.copy(clip, into)), own.name) for clip in audio_files([own])[:SHOTS]]
    for some in (clips[:1], clips):
        words, request = (
            ["classify", into.parent, *some],
            ("classify", [*known, *((clip, None) for clip in some)]),
        )
        name = f"`classify` {len(some)}, given {len(known)} examples"
        show(name, words, partial(earmark.classify, into.parent, some), request)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
