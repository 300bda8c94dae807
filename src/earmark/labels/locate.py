"""Finding on disk the recordings that a label file speaks of."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from earmark.audio.find import SUFFIXES
from earmark.errors import EarmarkError
from earmark.labels.pairing import implied_recording, recordings_named
from earmark.labels.read import Labels


def among(labels: Labels, recordings: Sequence[Path]) -> dict[str, Path]:
    """Which of these recordings each name in the label file means, for the names that mean one."""
    try:
        paired = recordings_named(filter(None, labels.files), recordings)
    except EarmarkError as error:
        raise EarmarkError(f"{labels.path}: {error}") from error
    if "" in labels.files:
        if len(recordings) == 1:
            paired[""] = recordings[0]
        elif implied := implied_recording(labels.path, list(map(str, recordings))):
            paired[""] = Path(implied)
    return paired


def nearby(labels: Labels, name: str) -> Path:
    """The recording of this name, seen from the working folder or else from the label file's."""
    folder = labels.path.parent
    if not name:
        beside = [str(path) for path in folder.iterdir() if path.suffix.lower() in SUFFIXES]
        if implied := implied_recording(labels.path, beside):
            return Path(implied)
        raise EarmarkError(f"{labels.path}: does not say which recording it belongs to; give that too")
    written = PureWindowsPath(name)  # takes either slash
    for path in (Path(name), folder / written.as_posix(), *([folder / written.name] if written.root else [])):
        if path.is_file():
            return path
    raise EarmarkError(
        f"{labels.path}: its recording {name} was not found; give the folder that holds it too"
    )
