"""Gather the sound that the `release` preset trains on, under data/.

    python examples/release_data.py BERKLEE

BERKLEE is a folder of the OLPC Berklee Sound Library. The rest comes from Debian, which
needs `apt-get`, `dpkg` and a Debian mirror. docs/results/detection.md lists the data.
"""

import gzip
import re
import shutil
import subprocess
import sys
import tempfile
import wave
from fnmatch import fnmatch
from pathlib import Path

import av
import numpy as np

from earmark.pipeline.workflow.presets import preset_section

LANGUAGES = ("en", "es", "fr", "it", "ru")
PROMPTS = [f"asterisk-core-sounds-{language}-g722" for language in LANGUAGES]
TRANSCRIPTS, MUSIC, SAMPLES = "asterisk-core-sounds-en", "asterisk-moh-opsound-g722", "sonic-pi-samples"
JUDGED_ON = re.compile(r"\b(zero|one|two|three|four|five|six|seven|eight|nine|computer)\b|\d", re.IGNORECASE)
"""English prompts that hold a word from the benchmarks are left out."""
CLASSES = {
    "balloon": "^balloon",
    "camera": "camera",
    "rubber_band": "rubber_?band",
    "tape": "^(duct|packing|scotch|surgical|leader)_?tape|^tape(_pull|_?[0-9])",
    "theremin": "theremin|amin",
    "bottle": "bottle",
    "chain": "chain",
    "guitar": "^guitar",
    "marbles": "marble|ballbearing|bbs",
    "whistle": "whistl",
    "bell": "bell",
    "chime": "chime",
    "coin": "coin|pennies",
    "crinkle": "crinkle|krinkle|crumpl|foil",
    "cymbal": "cym",
    "door": "door",
    "drill": "drill|dremel|powertool|screwdriver",
    "drum": "drum|conga|tabla|snare|bongo",
    "eating": "eating|chewing",
    "flute": "flute|recorder",
    "glass": "glass",
    "gong": "gong",
    "keys": "key",
    "piano": "piano",
    "plucked": "kalimba|sitar|pluck|harp[^e]|banjo|twang|music_box",
    "rattle": "rattle|shake|rainstick",
    "scrape": "scrap|scratch",
    "singing": "malevoice",
    "squeak": "squea|squee",
    "synthesiser": "synth|^syn_|^fm_",
    "tearing": "tearing|(^|_)rip",
    "trash_can": "trash|garbage|dumpster|barel",
    "water": "water|river",
    "wood": "wood|bamboo",
    "metal": "metal|clang|hubcap",
}
"""A file belongs to the first class whose pattern its name holds. Nobody has checked them by ear."""


def sort_library(library: Path) -> None:
    """Into class folders. The rest is unlabelled, and there `sync` leaves out the held-out sounds."""
    held_out = preset_section("release", "sync")["leave_out"]
    for path in sorted(library.iterdir()):
        stem = path.stem.lower()
        kind = next((name for name, pattern in CLASSES.items() if re.search(pattern, stem)), None)
        labelled = kind and not any(fnmatch(stem, pattern) for pattern in held_out)
        folder = Path(f"data/objects/{kind}" if labelled else "data/unlabelled/berklee")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / path.name)


def convert(source: Path, folder: Path, name: str) -> None:
    """G.722, which has no header, to 16 kHz WAV."""
    with av.open(str(source), format="g722") as container:
        frames = [frame.to_ndarray() for frame in container.decode(audio=0)]
    if frames:
        folder.mkdir(parents=True, exist_ok=True)
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(np.hstack(frames).tobytes())


def fetch_packages() -> None:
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
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    sort_library(Path(sys.argv[1]))
    fetch_packages()
