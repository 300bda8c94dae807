"""Which files are meant when a person names files and folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from earmark.errors import EarmarkError

SUFFIXES = frozenset(
    {".wav", ".wave", ".bwf", ".rf64", ".w64", ".aif", ".aiff", ".aifc", ".caf", ".au", ".flac", ".wv"}
    | {".mp3", ".mp2", ".ogg", ".oga", ".opus", ".m4a", ".m4b", ".aac", ".ac3", ".amr", ".wma", ".mka"}
    | {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".ogv", ".avi", ".wmv", ".mpg", ".mts", ".m2ts"}
)


def audio_files(paths: Iterable[str | Path]) -> list[Path]:
    """Each named file, and the recordings at any depth in each named folder, once each and in order."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not os.path.lexists(path):
            raise EarmarkError(f"{path}: no such file or folder")
        files = list(_recordings(path, frozenset())) if path.is_dir() else [path]
        if not files:
            raise EarmarkError(f"{path}: no audio files in this folder")
        for file in files:
            found.setdefault(file.parent.resolve() / file.name, file)
    return list(found.values())


def is_hidden(name: str) -> bool:
    """Whether a folder's entry is an operating system's bookkeeping, such as macOS's `._` twins."""
    return name.startswith(".") or name in {"__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir"}


def _recordings(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in ancestors:  # a link back up the tree
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise EarmarkError(f"{folder}: {error.strerror}") from error
    for entry in entries:
        path = folder / entry.name
        if is_hidden(entry.name):
            continue
        if entry.is_dir():
            yield from _recordings(path, ancestors | {real})
        elif path.suffix.lower() in SUFFIXES:
            yield path
