"""Finding on disk the recordings that a label file speaks of."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.labels.pairing import Disk, Reference, doubt, is_another, pair
from earmark.listening.labels.read import Labels


class MissingRecording(EarmarkError):
    """A label file names a recording that is nowhere to be found."""


@dataclass
class Locator:
    labels: Labels
    recordings: Sequence[Path]
    """Those that the user gave."""
    named: Collection[Path] = ()
    """Those of them that were given outright, and not as a folder."""
    disk: Disk = field(default_factory=Disk)
    among: dict[str, Path] = field(init=False)
    """Which of the given recordings each name in the label file means, for the names that mean one."""

    def __post_init__(self) -> None:
        self.among = self._paired(self.labels.files, self.recordings)

    def find(self, name: str) -> Path:
        """A given recording or else one where the name leads, from the label file's folder or this one."""
        if name in self.among:
            return self.among[name]
        reference = Reference(self.labels.path, name)
        own, local = self.disk.beside(reference), self.disk.at(Path(), name) if name else None
        if own and local and is_another(own, local):
            raise doubt(reference, own, local)
        if found := local or own or self._moved.get(name):
            return found
        if not name:
            raise EarmarkError(
                f"{reference.table}: does not say which recording it belongs to; give that too"
            )
        raise MissingRecording(
            f"{reference.table}: its recording {name} was not found; "
            "give the folder that holds it too, with the folders in that name"
        )

    @cached_property
    def _moved(self) -> dict[str, Path]:
        """A label file from another computer may have come with its recordings."""
        beside = [path for paths in self.disk.listing(self.labels.path.parent).values() for path in paths]
        return self._paired(list(filter(None, self.labels.files)), beside)

    def _paired(self, names: Sequence[str], recordings: Sequence[Path]) -> dict[str, Path]:
        full = {_full(path): path for path in recordings}
        references = (Reference(self.labels.path, name) for name in names)
        paired = pair(references, list(full), set(map(_full, self.named)))
        return {reference.name: full[recording] for reference, recording in paired.items()}


def _full(path: Path) -> str:
    return os.path.normpath(path.absolute())
