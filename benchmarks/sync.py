"""How `sync` grows: with the audio, and with the length of the manifest.

    python benchmarks/sync.py

Each case runs in a process of its own, so that its peak memory is its own.
"""

import json
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
from scipy.io import wavfile

from earmark.corpora.corpus import Corpus
from earmark.corpora.index import PLACE
from earmark.corpora.shards import Shards
from earmark.corpora.sources.tree import Folder
from earmark.job import Job
from earmark.stages import sync

RATE = 16_000
CLASSES = 527


def timed_sync(root: Path, clips: int) -> str:
    (root / "corpus").mkdir()
    params = sync.Params(source=str(root / "data"), partition={"validation": 5, "test": 5})
    started = time.process_time()
    sync.run(params, sync.Inputs(), sync.Outputs(root / "corpus"), Job(0, root / "scratch"))
    synced = time.process_time()
    Corpus(root / "corpus").clips("train").members(0)
    opened = time.process_time()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{clips:,} | {synced - started:.1f} s | {megabytes:,.0f} MB | {opened - synced:.2f} s"


def with_audio(root: Path, clips: int) -> str:
    """Class folders of one-second WAV files."""
    random = np.random.default_rng(0)
    for clip in range(clips):
        (folder := root / "data" / f"class{clip % 50}").mkdir(parents=True, exist_ok=True)
        wavfile.write(folder / f"{clip}.wav", RATE, random.integers(-9_000, 9_000, RATE, np.int16))
    return timed_sync(root, clips)


def without_audio(root: Path, clips: int) -> str:
    """AudioSet's tables with two labels a clip. All is real but the walk of the folder and the decoding."""
    (data := root / "data").mkdir()
    (data / "ontology.json").write_text(json.dumps([]))
    classes = "".join(f"{number},/m/{number},class {number}\n" for number in range(CLASSES))
    (data / "class_labels_indices.csv").write_text(f"index,mid,display_name\n{classes}")
    with (data / "unbalanced_train_segments.csv").open("w") as table:
        for clip in range(clips):
            table.write(f'{clip:011d}, 0.000, 10.000, "/m/{clip % CLASSES},/m/{clip // 7 % CLASSES}"\n')

    def walk(_):
        return (f"audio/Y{clip:011d}.flac" for clip in range(clips))

    def pack(_, tree, files):
        return np.ones(len(files), PLACE), np.arange(len(files), dtype=np.uint64)

    with mock.patch.object(Folder, "_walk", walk), mock.patch.object(Shards, "pack", pack):
        return timed_sync(root, clips)


if __name__ == "__main__":
    print("| Work | Clips | Processor time | Peak memory | Opening the corpus |\n" + "| --- " * 5 + "|")
    for case, sizes in {with_audio: (2_000, 20_000), without_audio: (200_000, 2_000_000)}.items():
        for clips in sizes:
            with tempfile.TemporaryDirectory() as root, ProcessPoolExecutor(1) as pool:
                row = pool.submit(case, Path(root), clips).result()
            print(f"| {case.__name__.replace('_', ' ').capitalize()} | {row} |", flush=True)
