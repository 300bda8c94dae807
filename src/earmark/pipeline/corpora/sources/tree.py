"""A tree of files, here or far away, as the layouts see it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.audio.find import SUFFIXES, is_hidden
from earmark.listening.labels.table import Columns, Row, read_table


class Tree(ABC):
    """Files are named by their path from the top, with forward slashes."""

    def __init__(self, location: str) -> None:
        self.location = location.rstrip("/")

    def where(self, name: str) -> str:
        """A file's name as its owner knows it, for messages."""
        return f"{self.location}/{name}"

    @cached_property
    def names(self) -> list[str]:
        """Every file that is not hidden, in order."""
        return sorted(name for name in self._walk() if not any(map(is_hidden, name.split("/"))))

    def audio(self) -> Iterator[str]:
        return (name for name in self.names if name[name.rfind(".") :].lower() in SUFFIXES)

    def rows(self, name: str, required: Columns, optional: Columns | None = None) -> Iterator[Row]:
        """The rows of a table in the tree."""
        with self.local(name) as path:
            yield from read_table(path, required, optional)

    @abstractmethod
    def has(self, name: str) -> bool: ...

    @abstractmethod
    def stamp(self, name: str) -> str:
        """Text that changes when the file does."""

    @contextmanager
    def local(self, name: str) -> Iterator[Path]:
        """The file on this machine's disk, while the context lasts. Errors name the original."""
        with self._fetched(name) as path:
            try:
                yield path
            except EarmarkError as error:
                raise EarmarkError(str(error).replace(str(path), self.where(name))) from error

    @abstractmethod
    def _fetched(self, name: str) -> AbstractContextManager[Path]: ...

    @abstractmethod
    def _walk(self) -> Iterator[str]: ...


class Folder(Tree):
    def __init__(self, root: Path, location: str | None = None, version: str = "") -> None:
        """`version` stamps every file of a folder that is made afresh for each attempt, with new times."""
        super().__init__(location or str(root))
        self.root, self.version = root, version

    def has(self, name: str) -> bool:
        return os.path.isfile(os.path.join(self.root, name))  # noqa: PTH113, PTH118 (a Path doubles the cost)

    def stamp(self, name: str) -> str:
        if self.version:
            return self.version
        try:
            status = (self.root / name).stat()
        except OSError:
            return ""  # reading it will say what is wrong
        return f"{status.st_size} {status.st_mtime_ns}"

    def _fetched(self, name: str) -> AbstractContextManager[Path]:
        return nullcontext(self.root / name)

    def _walk(self) -> Iterator[str]:
        for folder, below, files in os.walk(self.root, onerror=_refuse, followlinks=True):
            above = {path.resolve() for path in (Path(folder), *Path(folder).parents)}
            below[:] = [name for name in below if Path(folder, name).resolve() not in above]  # looping links
            prefix = "".join(f"{part}/" for part in Path(folder).relative_to(self.root).parts)
            yield from (prefix + file for file in files)


def _refuse(error: OSError) -> None:
    raise EarmarkError(f"{error.filename}: {error.strerror}") from error
