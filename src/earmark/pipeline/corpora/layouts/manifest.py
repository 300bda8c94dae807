"""A table of files and their classes. Paths are relative to the table."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from earmark.listening.labels.table import Row, read_table
from earmark.pipeline.corpora.listing import Entry, Listing, class_name
from earmark.pipeline.corpora.sources.tree import Tree

TABLE = "manifest.csv"
REQUIRED = {
    "file": ["filename", "path", "filepath", "fname"],
    "labels": ["classes", "tags", "label", "class", "category"],
}
SEVERAL = {"labels", "classes", "tags"}
"""Under these headings a cell is a list. Under the others it is one name, commas and all."""
KEPT_BACK = {"": False, "train": False, "training": False} | dict.fromkeys(
    ["holdout", "val", "valid", "validation", "eval", "test"], True
)


def read(tree: Tree, table: str = TABLE) -> Listing:
    return Listing.of(tree, _entries(tree, table))


def files(table: Path) -> Iterator[str]:
    return map(_file, read_table(table, REQUIRED))


def _file(row: Row) -> str:
    return posixpath.normpath(row["file"].replace("\\", "/"))


def _spellings(file: str) -> Iterator[str]:
    """macOS may store an accent apart from its letter, in the file's name or in the table."""
    yield file
    yield unicodedata.normalize("NFC", file)
    yield unicodedata.normalize("NFD", file)


def _entries(tree: Tree, table: str) -> Iterator[Entry]:
    for row in tree.rows(table, REQUIRED, {"split": []}):
        if not (file := next(filter(tree.has, _spellings(_file(row))), None)):
            raise row.error(f"{row['file']}: no such file" if row["file"] else "names no file")
        if not (classes := _classes(row)):
            raise row.error(f"{row['file']} has no label")
        if (kept_back := KEPT_BACK.get(row["split"].lower())) is None:
            raise row.error(f"split is {row['split']!r}; write train or holdout")
        yield Entry(file, classes, kept_back)


def _classes(row: Row) -> list[str]:
    several = row.table.header[row.table.places["labels"]].lower() in SEVERAL
    names = re.split("[,;|]", row["labels"]) if several else [row["labels"]]
    return list(filter(None, map(class_name, names)))
