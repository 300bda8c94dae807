"""Time `earmark detect` against template matching, as whole processes, in one run.

    python benchmarks/detection_speed.py FOLDER... [--formats]

The recordings are joined and repeated to an hour, which the first task's detector searches, and then all do.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from saving import save
from table import header, row
from tasks import joined, task_parser, tasks_in
from timing import EARMARK, apart, process

RATE = 16_000
HOUR = 3_600 * RATE
CLIPS, CLIP = 1_000, 5 * RATE
TEMPLATE_MATCHING = (sys.executable, Path(__file__).with_name("template_matching.py"))
DECODE = (
    sys.executable,
    "-c",
    "import sys, earmark.listening.audio.decode as d; sum(map(len, d.stream(sys.argv[1])))",
)
FORMATS = {
    "48 kHz stereo m4a": ("m4a", "aac", 48_000, "stereo"),
    "192 kHz WAV": ("wav", "pcm_s16le", 192_000, "mono"),
}
"""Ten minutes and an hour of each."""


def prepare(folder: Path, given: argparse.Namespace) -> str:
    import numpy as np
    import soundfile

    from earmark.listening.benchmark.results import enrolled
    from earmark.listening.runtime.model import Model

    tasks = [task for source in given.folders for task in tasks_in(source, given)]
    for number, task in reversed(list(enumerate(tasks))):
        detector = enrolled(task, Model.load(), task.label)
        detector.save(folder / f"{number:03}.earmark")
    for number, example in enumerate(detector.examples):
        soundfile.write(folder / f"template-{number}.wav", example.samples, RATE)
    samples = np.resize(joined(tasks, RATE), CLIPS * CLIP)
    soundfile.write(folder / "hour.flac", samples[:HOUR], RATE)
    soundfile.write(folder / "short.flac", samples[: 10 * RATE], RATE)
    if given.formats:
        soundfile.write(folder / "joined.flac", samples, RATE)
        (folder / "clips").mkdir()
        for number, clip in enumerate(samples.reshape(CLIPS, CLIP)):
            soundfile.write(folder / f"clips/{number}.flac", clip, RATE)
        with soundfile.SoundFile(folder / "ten-hours.flac", "w", RATE, 1) as file:
            for _ in range(10):
                file.write(samples[:HOUR])
        for suffix, *how in FORMATS.values():
            for minutes in (10, 60):
                save(
                    samples[: minutes * 60 * RATE],
                    RATE,
                    folder / f"{minutes}.{suffix}",
                    *how,
                    aac_coder="fast",
                )
    return f"a sound of {len(detector.examples[0].samples) / detector.rate:.2f} s"


def main(folder: Path) -> None:
    parser = task_parser(__doc__)
    parser.add_argument("--formats", action="store_true", help="also long, many and other files")
    given = parser.parse_args()
    print(apart(prepare, folder, given))
    detectors, hour = sorted(folder.glob("*.earmark")), folder / "hour.flac"
    detect = (*EARMARK, "detect", detectors[0])

    def show(name: str, measured: tuple[float, float], baseline: str = "", seconds: float = 0) -> float:
        ratio = f"{measured[0] / seconds:.2f} × {baseline}" if baseline else ""
        row(name, f"{measured[0]:.2f}", f"{measured[1]:,.0f}", ratio)
        return measured[0]

    header("Work", "Seconds", "Peak MB", "Ratio")
    one = show("An hour", process(*detect, hour))
    templates = folder.glob("template-*")
    show("Template matching", process(*TEMPLATE_MATCHING, hour, *templates, repeats=2), "an hour", one)
    show(f"{len(detectors)} detectors", process(*detect, *detectors[1:], hour, repeats=2), "an hour", one)
    show("10 s", process(*detect, folder / "short.flac"))
    if given.formats:
        show("Ten hours", process(*detect, folder / "ten-hours.flac", repeats=1), "an hour", one)
        whole = show(f"{CLIPS:,} clips, joined", process(*detect, folder / "joined.flac", repeats=2))
        show(f"{CLIPS:,} files", process(*detect, folder / "clips", repeats=2), "joined", whole)
        for name, (suffix, *_) in FORMATS.items():
            for minutes in (10, 60):
                path = folder / f"{minutes}.{suffix}"
                decoding = process(*DECODE, path, repeats=1)[0]
                show(f"{name}, {minutes} min", process(*detect, path, repeats=1), "decoding", decoding)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
