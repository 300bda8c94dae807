"""Which files are meant when a person names files and folders."""

import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from earmark.errors import EarmarkError, EarmarkWarning

SUFFIXES = frozenset(
    {".wav", ".wave", ".bwf", ".rf64", ".w64", ".aif", ".aiff", ".aifc", ".caf", ".au", ".flac", ".wv"}
    | {".mp3", ".mp2", ".ogg", ".oga", ".opus", ".m4a", ".m4b", ".aac", ".ac3", ".amr", ".wma", ".mka"}
    | {".mp4", ".m4v", ".mov", ".3gp", ".mkv", ".webm", ".ogv", ".avi", ".wmv", ".mpg", ".mts", ".m2ts"}
)
NOT_AUDIO = frozenset(
    {".txt", ".csv", ".tsv", ".json", ".xml", ".yaml", ".yml", ".md", ".log", ".ini", ".db", ".html", ".htm"}
    | {
        ".pdf",
        ".doc",
        ".docx",
        ".xls",
        ".xlsx",
        ".ods",
        ".jpg",
        ".jpeg",
        ".png",
        ".gif",
        ".webp",
        ".svg",
        ".py",
    }
    | {".m3u", ".m3u8", ".cue", ".earmark", ".progress", ".partial", ".lock"}
)
"""What commonly lies beside recordings. A file with a suffix in neither set is tried."""
OnError = Callable[[EarmarkError], None]


def _warn(problem: object) -> None:
    warnings.warn(str(problem), EarmarkWarning, stacklevel=3)


def audio_files(paths: Iterable[str | Path], on_error: OnError = _warn) -> list[Path]:
    """Each named file, and the recordings at any depth in each named folder, once each and in order.

    What cannot be opened inside a folder is reported to `on_error`, and the rest is still found.
    """
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not os.path.lexists(path):
            raise EarmarkError(f"{path}: no such file or folder")
        for file in _recordings(path, on_error) if path.is_dir() else [path]:
            found.setdefault(file.parent.resolve() / file.name, file)
    return list(found.values())


def files_in(folder: Path, on_error: OnError, ancestors: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """At any depth and in order, without the hidden ones."""
    if (real := folder.resolve()) in ancestors:  # a link back up the tree
        return
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        if not ancestors:
            raise EarmarkError(f"{folder}: {error.strerror}") from error
        on_error(EarmarkError(f"{folder}: {error.strerror}"))
        return
    for entry in (entry for entry in entries if not is_hidden(entry.name)):
        try:
            is_folder = entry.is_dir()
        except OSError as error:  # a link that leads to itself
            on_error(EarmarkError(f"{folder / entry.name}: {error.strerror}"))
            continue
        if is_folder:
            yield from files_in(folder / entry.name, on_error, ancestors | {real})
        elif entry.is_file() or entry.is_symlink():  # opening a pipe would wait for ever
            yield folder / entry.name


def is_hidden(name: str) -> bool:
    """Whether a folder's entry is an operating system's bookkeeping, such as macOS's `._` twins."""
    return name.startswith(".") or name in {"__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir"}


def _recordings(folder: Path, on_error: OnError) -> list[Path]:
    found: list[Path] = []
    passed: list[Path] = []
    for path in files_in(folder, on_error):
        if (suffix := path.suffix.lower()) not in NOT_AUDIO:
            (found if suffix in SUFFIXES or _holds_audio(path) else passed).append(path)
    kinds = Counter(path.suffix.lower() or "without a suffix" for path in passed)
    counted = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common(5)) + ", ..." * (
        len(kinds) > 5
    )
    note = f"passed over what earmark cannot read as audio ({counted})"
    if not found:
        raise EarmarkError(f"{folder}: no audio files in this folder" + (f"; {note}" if passed else ""))
    if passed:
        _warn(f"{folder}: {note}")
    return found


def _holds_audio(path: Path) -> bool:
    """Whether its start decodes without a fault. Any bytes may pass for one frame of MP3."""
    from earmark.listening.audio.recording import open_recording

    if not path.is_file():
        return False
    try:
        with open_recording(path) as recording:
            return recording.begins_well()
    except EarmarkError:
        return False
