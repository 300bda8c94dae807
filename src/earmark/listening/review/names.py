"""What a page calls a recording: a path that gives away no absolute one, and a key that outlives a move."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

SAMPLED_BYTES = 1 << 16


def relative_names(files: Sequence[str]) -> dict[str, str]:
    """From the working folder. Where that would pass the root, from the folder that such recordings share."""
    names = {file: _from_here(file) for file in files}
    for anchor in {Path(file).absolute().anchor for file, name in names.items() if name is None}:
        far = [
            file for file, name in names.items() if name is None and Path(file).absolute().anchor == anchor
        ]
        shared = Path(os.path.commonpath([Path(file).resolve().parent for file in far])).parent
        names |= {file: str(Path(file).resolve().relative_to(shared)) for file in far}
    return {file: name or file for file, name in names.items()}


def _from_here(file: str) -> str | None:
    with suppress(ValueError):  # on another drive
        name = os.path.relpath(file)
        climbed = Path(name).parts.count("..")
        if climbed < len(Path.cwd().parts) - 1 or not (climbed or Path(file).is_absolute()):
            return name
    return None


def fingerprints(files: Sequence[str]) -> dict[str, str]:
    """From a recording's name, size and a part of its bytes. Exact copies are told apart by their order."""
    found, seen = {}, Counter[str]()
    for file in files:
        digest = hashlib.sha256(os.fsencode(Path(file).name))
        with suppress(OSError), Path(file).open("rb") as audio:
            size = audio.seek(0, os.SEEK_END)
            for place in (0, size // 2):
                audio.seek(place)
                digest.update(b"%d %b" % (size, audio.read(SAMPLED_BYTES)))
        seen[key := digest.hexdigest()[:16]] += 1
        found[file] = f"{key}.{seen[key]}"
    return found
