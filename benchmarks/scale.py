"""How time and memory grow with the audio, and with the length of the manifest.

    python benchmarks/scale.py

Each stage runs in a process of its own. The tagger is a very small one, so that the data's cost shows.
"""

import json
import resource
import tempfile
import time
from importlib import import_module
from pathlib import Path
from unittest import mock

import numpy as np
from scipy.io import wavfile

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.index import PLACE
from earmark.pipeline.corpora.shards import Shards
from earmark.pipeline.corpora.sources.tree import Folder
from earmark.pipeline.job import Job
from table import header, row
from timing import apart

CLASSES = 527
TAGGER = {
    "architecture": {"width": 0.1, "depth": 0.1, "channels": 32},
    "recipe": {"epochs": 1, "batch_size": 64, "seconds": 0.63, "validations": 1, "validation_clips": 64},
}


def run(root: Path, name: str, params: dict, *inputs: str) -> tuple[str, str]:
    """Processor time, and peak memory."""
    stage = import_module(f"earmark.pipeline.stages.{name}")
    (root / name).mkdir()
    folders, job = [root / each for each in inputs], Job(0, root / f"{name}-scratch")
    started = time.process_time()
    stage.run(stage.Params(**params), stage.Inputs(*folders), stage.Outputs(root / name), job)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time() - started:.1f}", f"{megabytes:,.0f}"


def sync(root: Path) -> tuple[str, str]:
    return run(root, "sync", {"source": str(root / "data"), "partition": {"validation": 5, "test": 5}})


def with_audio(root: Path, clips: int) -> None:
    """Class folders of one-second WAV files."""
    random = np.random.default_rng(0)
    for clip in range(clips):
        (folder := root / "data" / f"class{clip % 50}").mkdir(parents=True, exist_ok=True)
        wavfile.write(folder / f"{clip}.wav", RATE, random.integers(-9_000, 9_000, RATE, np.int16))
    row("`sync`", f"{clips:,}", *apart(sync, root))
    row("An epoch", f"{clips:,}", *apart(run, root, "train_teacher", TAGGER, "sync"))
    labelling = apart(run, root, "pseudo_label", {"threshold": 0.01}, "sync", "train_teacher")
    row("`pseudo_label`", f"{clips:,}", *labelling)


def without_audio(root: Path, clips: int) -> tuple[str, str]:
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

    def pack(_, tree, files, cuts):
        return np.ones(len(files), PLACE), np.arange(len(files), dtype=np.uint64)

    with mock.patch.object(Folder, "_walk", walk), mock.patch.object(Shards, "pack", pack):
        return sync(root)


if __name__ == "__main__":
    header("Work", "Clips", "Processor seconds", "Peak MB")
    for size in (2_000, 20_000):
        with tempfile.TemporaryDirectory() as scratch:
            with_audio(Path(scratch), size)
    for size in (200_000, 2_000_000):
        with tempfile.TemporaryDirectory() as scratch:
            row("`sync`, without audio", f"{size:,}", *apart(without_audio, Path(scratch), size))
