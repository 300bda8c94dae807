"""Which of some paths are detectors, and how their events are labelled when they search together."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.labels.event import label_key


def split_detectors(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The .earmark files, and the rest. A folder that holds detectors and no recordings stands for them."""
    found = {path: _detectors(path) for path in paths}
    distinct = {os.path.realpath(file): file for files in found.values() for file in files}
    return list(distinct.values()), [path for path in paths if not found[path]]


def _detectors(path: Path) -> list[Path]:
    from earmark.listening.audio.find import SUFFIXES, files_in

    if not path.is_dir():
        return [path] if path.suffix.lower() == ".earmark" else []
    found = []
    with suppress(EarmarkError):  # whoever looks for audio there will say so
        for file in files_in(path, lambda _: None):
            if file.suffix.lower() in SUFFIXES:
                return []
            if file.suffix.lower() == ".earmark" and file.parent == path:
                found.append(file)
    return found


def distinct_labels(names: Sequence[str], files: Sequence[Path]) -> list[str]:
    """A label for each detector's rows. Those that share a name go by their files' names, or their paths."""
    labels = list(names)
    for others in ([file.stem for file in files], [str(file) for file in files]):
        counts = Counter(map(label_key, labels))
        labels = [
            other if counts[label_key(own)] > 1 else own for own, other in zip(labels, others, strict=True)
        ]
    return labels
