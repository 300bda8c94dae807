"""Gather the Debian sound packages that the `release` preset trains on, under data/.

    python examples/release_data.py

It needs `apt-get`, `dpkg` and a Debian mirror. docs/results/detection.md lists the preset's other data.
"""

import gzip
import re
import shutil
import subprocess
import tempfile
import wave
from pathlib import Path

import av
import numpy as np

LANGUAGES = ("en", "es", "fr", "it", "ru")
PROMPTS = [f"asterisk-core-sounds-{language}-g722" for language in LANGUAGES]
TRANSCRIPTS, MUSIC, SAMPLES = "asterisk-core-sounds-en", "asterisk-moh-opsound-g722", "sonic-pi-samples"
JUDGED_ON = re.compile(r"\b(zero|one|two|three|four|five|six|seven|eight|nine|computer)\b|\d", re.IGNORECASE)
"""English prompts that hold a word from the benchmarks are left out."""


def convert(source: Path, folder: Path, name: str) -> None:
    """G.722, which has no header, to 16 kHz WAV."""
    with av.open(str(source), format="g722") as container:
        frames = [frame.to_ndarray() for frame in container.decode(audio=0)]
    if frames:
        folder.mkdir(parents=True, exist_ok=True)
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(np.hstack(frames).tobytes())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            ["apt-get", "download", *PROMPTS, TRANSCRIPTS, MUSIC, SAMPLES], cwd=scratch, check=True
        )
        for package in Path(scratch).glob("*.deb"):
            subprocess.run(["dpkg", "--extract", package, scratch], check=True)
        share = Path(scratch, "usr/share")
        with gzip.open(share / "doc" / TRANSCRIPTS / "core-sounds-en.txt.gz", "rt") as lines:
            texts = dict(line.split(":", 1) for line in lines if ":" in line)
        for speaker in (share / "asterisk/sounds").iterdir():
            for path in speaker.rglob("*.g722"):
                name = path.relative_to(speaker).with_suffix("").as_posix()
                judged = speaker.name.startswith("en") and JUDGED_ON.search(texts.get(name, "0"))
                if not (judged or name.startswith(("digits/", "silence/"))):
                    convert(path, Path("data/speech", speaker.name), name.replace("/", "-"))
        for path in (share / "asterisk/moh").glob("*.g722"):
            convert(path, Path("data/unlabelled/music"), path.stem)
        shutil.copytree(share / "sonic-pi/samples", "data/unlabelled/sonic-pi", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
