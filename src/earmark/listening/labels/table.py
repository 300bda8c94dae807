"""Tables as people save them: the one reader of label files and manifests.

A table is UTF-8 text, split by commas, semicolons, tabs or bars. Its header may follow a title, and its
columns are found by name, whatever their order, letter case, spacing or punctuation.
"""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from earmark.errors import EarmarkError

Columns = Mapping[str, Sequence[str]]
"""Each column's name, and the other names that it may go by, the preferred first."""

DELIMITERS = "\t,;|"
HEADER_WITHIN = 50
LONGEST_LINE = 100_000
FORMULA_STARTS = ("=", "+", "-", "@")
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '\u2019\xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
CLOCK = re.compile(r"(\d+):([0-5]\d):([0-5]\d(?:[.,]\d+)?)")


def read_table(path: Path, required: Columns, optional: Columns | None = None) -> Iterator["Row"]:
    """The rows under the first line that names every required column, streamed; blank rows left out."""
    if table := find_table(path, required, optional):
        return table.rows()
    raise EarmarkError(f"{path}: found no header with the columns {', '.join(required)}")


def find_table(path: Path, required: Columns, optional: Columns | None = None) -> "Table | None":
    for number, line in enumerate(islice(lines(path), HEADER_WITHIN), 1):
        for delimiter in DELIMITERS:
            header = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
            keys = [column_key(cell) for cell in header]
            places = {
                name: keys.index(found[0])
                for name, others in {**required, **(optional or {})}.items()
                if (found := [key for key in map(column_key, [name, *others]) if key in keys])
            }
            if places.keys() >= required.keys() and (len(header) > 1 or not set(line) & set(DELIMITERS)):
                if twice := [header[place] for place in places.values() if keys.count(keys[place]) > 1]:
                    raise EarmarkError(f"{path}, line {number}: two columns are named {twice[0]!r}")
                return Table(path, delimiter, header, places, number)
    return None


def lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line in iter(partial(file.readline, LONGEST_LINE), ""):
                if len(line) == LONGEST_LINE:
                    raise EarmarkError(f"{path}: has a line of over {LONGEST_LINE:,} characters")
                yield line
    except UnicodeDecodeError as error:
        raise EarmarkError(f"{path}: is not UTF-8 text; save it as UTF-8 (in Excel, 'CSV UTF-8')") from error
    except OSError as error:
        raise EarmarkError(f"{path}: {(error.strerror or str(error)).lower()}") from error


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula. `Row` takes the apostrophe off again."""
    return "'" + cell if cell.lstrip("' \t\r\n").startswith(FORMULA_STARTS) else cell


@dataclass
class Table:
    path: Path
    delimiter: str
    header: list[str]
    places: dict[str, int]
    """Where each column that was asked for, and found, lies."""
    header_line: int = 0
    """Counted from 1; 0 for a table that has no header."""
    any_times: bool = False
    """Whether a negative time, or an end before its start, is left for the caller to judge."""
    marks: set[str] = field(default_factory=set)
    """The decimal marks met so far."""
    doubtful: str = ""
    """A number met so far, such as "1,234", that is a decimal only if the table keeps to one mark."""

    def rows(self) -> Iterator["Row"]:
        line = self.header_line + 1
        try:
            for consumed, cells in self._split(islice(lines(self.path), self.header_line, None)):
                row = Row(self, line, [cell.strip() for cell in cells])
                line = self.header_line + consumed + 1
                if not any(row.cells) or row.cells == self.header:  # joined tables repeat their header
                    continue
                if self.header and any(row.cells[len(self.header) :]):
                    raise row.error(
                        f"has more cells than the header; quote any that holds {self.delimiter!r}"
                    )
                yield row
        except csv.Error as error:
            raise EarmarkError(f"{self.path}, line {line}: a quotation mark is out of place") from error

    def _split(self, text: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        if self.delimiter == "\t":  # Raven and Audacity never quote, so a lone mark must not swallow rows
            for count, line in enumerate(text, 1):
                yield count, [_unquoted(cell.strip()) for cell in line.split("\t")]
        else:
            stripped = (line.rstrip(" \t\n") + "\n" for line in text)
            reader = csv.reader(stripped, delimiter=self.delimiter, skipinitialspace=True, strict=True)
            yield from ((reader.line_num, cells) for cells in reader)


@dataclass(slots=True)
class Row:
    table: Table
    line: int
    cells: list[str]

    def __getitem__(self, column: str) -> str:
        """The cell's text: empty where the row is short or the column is absent."""
        return self.text(self.table.places.get(column, len(self.cells)))

    def text(self, place: int) -> str:
        cell = self.at(place)
        return cell[1:] if cell[:1] == "'" and as_text(cell[1:]) == cell else cell

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def number(self, column: str) -> float:
        """A finite number, with a decimal point or comma. H:MM:SS counts as seconds."""
        text = self[column]
        if clock := CLOCK.fullmatch(text):
            return 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
        if GROUPED.fullmatch(text):
            if not NUMBER.fullmatch(text):
                raise self.error(f"{column} {text[:40]!r} has thousands separators; save it without them")
            self.table.doubtful = text
        if not NUMBER.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
            raise self.error(f"{column} {text[:40]!r} is not a number" if text else f"{column} is empty")
        self.table.marks.update(mark for mark in ".," if mark in text)
        if (doubtful := self.table.doubtful) and (
            len(self.table.marks) > 1 or self.table.delimiter in doubtful
        ):
            raise self.error(f"{doubtful!r} could be thousands or decimals; use decimal points throughout")
        return value

    def error(self, cause: str) -> EarmarkError:
        return EarmarkError(f"{self.table.path}, line {self.line}: {cause}")


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name)).casefold()


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell
