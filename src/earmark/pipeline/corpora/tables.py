"""The tables that a corpus holds for people to read."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from earmark.listening.labels.table import as_text


@contextmanager
def csv_writer(path: Path, header: list[str]) -> Iterator[Callable[[list[str]], None]]:
    """Lend a function that writes one row, none of whose cells a spreadsheet will run."""
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(header)
        yield lambda cells: table.writerow(map(as_text, cells))
