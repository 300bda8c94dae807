"""Time `earmark detect` against log-mel template matching, as whole processes, in one run.

    python benchmarks/detection_speed.py RECORDING EXAMPLE... [--minutes 60]

RECORDING is repeated to the length asked for, and saved as 16 kHz FLAC.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

RATE = 16_000


def match_templates(recording: str, *examples: str) -> None:
    """The baseline: normalised cross-correlation of each example's log-mels, then peak picking."""
    import librosa
    import soundfile
    from scipy import ndimage, signal

    def levels(path: str) -> np.ndarray:
        samples = soundfile.read(path, dtype="float32")[0]
        power = librosa.feature.melspectrogram(y=samples, sr=RATE, n_fft=512, hop_length=160, n_mels=64)
        return librosa.power_to_db(power)

    heard, total, frames = levels(recording), 0, 1
    for template in map(levels, examples):
        template -= template.mean(axis=1, keepdims=True)
        frames = template.shape[1]
        variance = ndimage.uniform_filter1d(heard**2, frames) - ndimage.uniform_filter1d(heard, frames) ** 2
        products = signal.oaconvolve(heard, template[:, ::-1], "same", axes=1).sum(axis=0)
        total += products / np.sqrt(frames * variance.clip(1e-6).sum(axis=0) * np.square(template).sum())
    print(len(signal.find_peaks(total, distance=frames)[0]))


def measure(*command: object, repeats: int = 3) -> tuple[float, float]:
    """The least seconds, and the peak megabytes."""
    runs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {command}")
        runs.append((time.perf_counter() - started, usage.ru_maxrss / 1024))
    return min(runs)


def prepare(folder: str, minutes: str, recording: str, *examples: str) -> None:
    """In a process of its own, because a child's peak memory starts from its parent's."""
    import soundfile

    import earmark
    from earmark.audio.decode import read

    samples = read(recording)
    for name, seconds in ("long", 60 * float(minutes)), ("short", 10):
        soundfile.write(Path(folder, f"{name}.flac"), np.resize(samples, int(seconds * RATE)), RATE)
    detector = earmark.enroll(examples)
    for number in range(20):
        detector.save(Path(folder, f"{number}.earmark"))
    for number, example in enumerate(detector.examples):
        soundfile.write(Path(folder, f"template-{number}.wav"), example.samples, RATE)
    print(f"a {detector.matcher.name} of {len(detector.examples[0].samples) / RATE:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording")
    parser.add_argument("examples", nargs="+")
    parser.add_argument("--minutes", default="60")
    given = parser.parse_args()
    earmark, this = (sys.executable, "-m", "earmark"), (sys.executable, __file__)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [*this, "prepare", scratch, given.minutes, given.recording, *given.examples], check=True
        )
        folder = Path(scratch)
        long, detectors = folder / "long.flac", sorted(folder.glob("*.earmark"))
        results = {
            "template matching": measure(*this, "match_templates", long, *folder.glob("template-*")),
            "detect": measure(*earmark, "detect", detectors[0], long),
            "detect, 20 detectors": measure(*earmark, "detect", *detectors, long, repeats=1),
            "detect, 10 s": measure(*earmark, "detect", detectors[0], folder / "short.flac"),
            "enroll": measure(*earmark, "enroll", *given.examples, "-o", detectors[0]),
            "--help": measure(*earmark, "--help"),
        }
    for name, (seconds, megabytes) in results.items():
        print(f"{name:22}{seconds:7.2f} s{megabytes:7.0f} MB")
    print(f"detect is {results['template matching'][0] / results['detect'][0]:.1f} times as fast")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (prepare, match_templates)}
    if sys.argv[1:2] and sys.argv[1] in steps:
        steps[sys.argv[1]](*sys.argv[2:])
    else:
        main()
