"""What every layout is read into: which files there are and what is in them. No audio is opened yet."""

import unicodedata
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Domain
from earmark.pipeline.corpora.cuts import Cut
from earmark.pipeline.corpora.sources.tree import Tree


class Entry(NamedTuple):
    file: str
    classes: Iterable[str]
    holdout: bool = False
    """The data set itself keeps this clip for evaluation."""


@dataclass(frozen=True)
class Conventions:
    """What is known of a data set beyond its clips."""

    name: str = ""
    licence: str = "not stated"
    synthetic: bool = False
    validation: list[str] | int | None = None
    test: list[str] | int | None = None
    descendants: dict[str, set[str]] = field(default_factory=dict)
    domains: dict[str, Domain] = field(default_factory=dict)
    other_names: dict[str, list[str]] = field(default_factory=dict)
    """Words by which a background's file name gives away that it is one of the classes."""
    missing: int = 0
    """Clips that the data set lists, but whose audio this copy lacks."""

    def with_descendants(self, classes: Iterable[str]) -> set[str]:
        return {member for name in classes for member in (name, *self.descendants.get(name, ()))}


@dataclass(frozen=True)
class Listing:
    tree: Tree
    files: list[str]
    classes: list[str]
    labels: csr_array
    """(file, class), boolean."""
    holdout: NDArray[np.bool_]
    conventions: Conventions
    cuts: dict[str, Cut] = field(default_factory=dict)
    """Where the files are not whole ones but stretches of recordings: each of them, by its name."""
    backgrounds: list[Cut] = field(default_factory=list)
    """The stretches between those recordings' events."""

    @classmethod
    def of(cls, tree: Tree, entries: Iterable[Entry], conventions: Conventions | None = None) -> Self:
        """Gather entries, merging those of one file. Their order does not show in the result."""
        files: dict[str, int] = {}
        classes: dict[str, int] = {}
        rows, columns, kept_back = array("i"), array("i"), array("i")
        for entry in entries:
            row = files.setdefault(entry.file, len(files))
            for name in entry.classes:
                rows.append(row)
                columns.append(classes.setdefault(name, len(classes)))
            if entry.holdout:
                kept_back.append(row)
        if not files:
            raise EarmarkError(f"{tree.location}: no audio found")
        _require_one_spelling(classes, tree.location)
        labels = csr_array((np.ones(len(rows), bool), (rows, columns)), (len(files), len(classes)))
        file_names, class_names = sorted(files), sorted(classes)
        order = np.fromiter(map(files.get, file_names), np.int64, len(files))
        labels = labels[order][:, [classes[name] for name in class_names]].sorted_indices()
        return cls(
            tree, file_names, class_names, labels, np.isin(order, kept_back), conventions or Conventions()
        )

    def numbers(self, classes: Iterable[str]) -> list[int]:
        """The columns of those of these classes that have clips here."""
        wanted = set(classes)
        return [number for number, name in enumerate(self.classes) if name in wanted]

    def classes_of(self, row: int) -> list[str]:
        start, end = self.labels.indptr[row : row + 2]
        return [self.classes[column] for column in self.labels.indices[start:end]]

    @cached_property
    def recordings(self) -> NDArray[np.int64]:
        """For each cut, a number that it shares with the others of its recording."""
        numbers: dict[str, int] = {}
        return np.array([numbers.setdefault(self.cuts[name].recording, len(numbers)) for name in self.files])

    def sizes(self, among: NDArray[np.bool_] | None = None) -> dict[str, int]:
        """How many clips each class has."""
        labels = self.labels if among is None else self.labels[among]
        counts = np.bincount(labels.indices, minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=True))

    @property
    def multilabel(self) -> bool:
        return bool(self.labels.nnz > len(self.files))


@lru_cache(maxsize=4_096)
def class_name(text: str) -> str:
    """One spelling for names that look the same, whatever their spacing or the way accents are stored."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", " ").split())


def _require_one_spelling(classes: Iterable[str], location: str) -> None:
    # Otherwise "Dog" could be trained on while "dog" is held out.
    spellings: dict[str, str] = {}
    for name in classes:
        if (first := spellings.setdefault(name.casefold(), name)) != name:
            raise EarmarkError(f"{location}: the classes {first!r} and {name!r} differ only in letter case")
