"""Short names for content, by which to tell whether anything changed."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def digest_files(files: Iterable[Path], root: Path) -> str:
    """Of the files' bytes and their names below `root`."""
    contents = {}
    for file in files:
        with file.open("rb") as stream:
            contents[file.relative_to(root).as_posix()] = hashlib.file_digest(stream, "sha256").hexdigest()
    return digest(contents)


def files_under(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(file for file in path.rglob("*") if file.is_file())


def digest_path(path: Path) -> str:
    return digest_files(files_under(path), path)
